#include "tests/promises/promise.h"

#include <sched.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

namespace mitsuite::promises {
namespace {

std::string first_line_of(const fs::path& file) {
  const std::string content = content_of(file);
  return content.substr(0, content.find('\n'));
}

// The value of "KEY: VALUE" in a file of /proc; empty if there is none.
std::string proc_value(const fs::path& file, const std::string& key) {
  std::istringstream content(content_of(file));
  for (std::string line; std::getline(content, line);) {
    if (!line.starts_with(key)) continue;
    const std::size_t start = line.find_first_not_of(" \t:", key.size());
    if (start == std::string::npos) break;
    return line.substr(start, line.find_last_not_of(' ') + 1 - start);
  }
  return {};
}

// This machine's state as the release would have stored it.
Json state_as_released() {
  Json state = {{"kernel", first_line_of("/proc/sys/kernel/osrelease")},
                {"command_line", first_line_of("/proc/cmdline")},
                {"smt", first_line_of("/sys/devices/system/cpu/smt/control")}};
  for (const auto& file : fs::directory_iterator("/sys/devices/system/cpu/vulnerabilities")) {
    state["vulnerabilities"][file.path().filename().string()] = first_line_of(file);
  }
  for (const char* flag : {"SpeculationIndirectBranch", "Speculation_Store_Bypass"}) {
    const std::string value = proc_value("/proc/self/status", flag);
    if (!value.empty()) state["process_flags"][flag] = value;
  }
  return state;
}

int cores_as_released() {
  cpu_set_t allowed{};
  ::sched_getaffinity(0, sizeof allowed, &allowed);
  return CPU_COUNT(&allowed);
}

void fill_in(const fs::path& file, const std::map<std::string, std::string>& values) {
  std::string content = content_of(file);
  for (const auto& [placeholder, value] : values) {
    std::size_t place = content.find(placeholder);
    while (place != std::string::npos) {
      content.replace(place, placeholder.size(), value);
      place = content.find(placeholder, place + value.size());
    }
  }
  std::ofstream(file) << content;
}

}  // namespace

std::string content_of(const fs::path& file) {
  std::ostringstream content;
  content << std::ifstream(file).rdbuf();
  return content.str();
}

Promise::Promise() {
  fs::path data = SOURCE_DIR;
  if (const char* release = std::getenv("MITSUITE_RELEASE")) {
    program = release;
    data = program.parent_path().parent_path() / "share/mitsuite";
  }
  environment.erase("http_proxy");
  fs::copy(promises_folder / "inputs", folder.path(), fs::copy_options::recursive);
  fs::create_directories(folder / "home");
  fs::rename(folder / "results", folder / "home/results");
  const std::map<std::string, std::string> values = {
      {"@FOLDER@", folder.path()},
      {"@SCRATCH@", scratch},
      {"@DATA@", data},
      {"@UID@", std::to_string(::geteuid())},
      {"@GID@", std::to_string(::getegid())},
      {"@PROCESSOR@", proc_value("/proc/cpuinfo", "model name")},
      {"@CORES@", std::to_string(cores_as_released())},
      {"@KERNEL@", first_line_of("/proc/sys/kernel/osrelease")},
      {"@STATE@", state_as_released().dump()}};
  for (const char* name :
       {"stored", "rounds", "visit", "service", "open-service", "redis", "open-redis"}) {
    for (const auto& file : fs::directory_iterator(result_path(name))) fill_in(file, values);
  }
}

Output Promise::typed(const std::string& line) const {
  Command shell = command({});
  shell.argv = {"sh", "-c", "exec \"$0\" " + line, program};
  return run_program(shell, 600);
}

Json Promise::typed_json(const std::string& line) const {
  const Output output = typed(line + " --format json");
  EXPECT_EQ(output.exit_status, 0) << line << "\n" << output.err;
  return Json::parse(output.out);
}

void Promise::expect_status(int status, const Words& lines) const {
  for (const auto& line : lines) {
    const Output output = typed(line);
    EXPECT_EQ(output.signal, 0) << line;
    EXPECT_EQ(output.exit_status, status) << line << "\n" << output.err;
  }
}

}  // namespace mitsuite::promises
