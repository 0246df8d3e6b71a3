#include <fcntl.h>

#include <csignal>

#include "cli/command.h"
#include "cli/console.h"
#include "model/errors.h"

namespace {

// A closed stream's number would go to the next file opened, and our output into that file.
void fill_closed_streams() {
  for (int stream = 0; stream < 3; ++stream) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
  }
}

mitsuite::Exit run_and_report(int argc, char** argv) {
  using namespace mitsuite;
  try {
    return dispatch(argc, argv);
  } catch (const InputError& error) {
    tell(std::string("mitsuite: ") + error.what());
    return Exit::wrong_usage;
  } catch (const Interrupted&) {
    return Exit::interrupted;
  } catch (const std::bad_alloc&) {
    tell("mitsuite: out of memory");
  } catch (const std::exception& error) {
    tell(std::string("mitsuite: ") + error.what());
  }
  return Exit::failed;
}

}  // namespace

int main(int argc, char** argv) {
  fill_closed_streams();
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit is then a write error like any other.
  return static_cast<int>(run_and_report(argc, argv));
}
