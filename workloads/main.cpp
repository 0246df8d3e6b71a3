#include <cstdlib>
#include <vector>

#include "workloads/workloads.h"

int main(int argc, char** argv) {
  using namespace mitsuite::workloads;
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const std::string name = arguments.empty() ? "" : arguments[0];
  try {
    if (name == "exit") return 0;  // The program that osbench launches.
    if (const char* file = std::getenv(mitsuite::pause_file_variable)) {
      mitsuite::follow_pause_file(file);
    }
    if (name == "compilebench" && arguments.size() == 4) {
      compilebench(arguments[1], std::stoul(arguments[2]), std::stoi(arguments[3]));
    } else if (name == "osbench" && arguments.size() == 3) {
      osbench(arguments[1], std::stod(arguments[2]) / 1000);
    } else if (name == "syscall" && arguments.size() == 3) {
      system_call(arguments[1], std::stod(arguments[2]) / 1000);
    } else {
      std::fputs(
          "usage: mitsuite-workload compilebench PHASE FILES PASSES | osbench|syscall OPERATION "
          "MS\n",
          stderr);
      return 2;
    }
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "Error: %s\n", error.what());
    return 1;
  }
}
