#include <fcntl.h>

#include <csignal>

#include "cli/command_line.h"

namespace {

// A closed stream's number would go to the next file opened, and our output into that file.
void fill_closed_streams() {
  for (int stream = 0; stream < 3; ++stream) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
  }
}

}  // namespace

int main(int argc, char** argv) {
  fill_closed_streams();
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit is then a write error like any other.
  return mitsuite::run_command_line(argc, argv);
}
