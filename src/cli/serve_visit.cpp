#include <fcntl.h>

#include "cli/command.h"
#include "host/files.h"
#include "visit/visit_server.h"

namespace mitsuite {
namespace {

Exit serve_one_visit() {
  catch_interrupts();
  catch_orphaning();
  // The channel comes as standard input, and goes both ways. It is moved out of a plugin's way.
  Channel channel(Descriptor(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)));
  ::dup2(open_file("/dev/null", O_RDONLY).get(), STDIN_FILENO);
  serve_visit(channel);
  return Exit::done;
}

Action declare_serve_visit(CLI::App& /*parser*/) { return serve_one_visit; }

}  // namespace

// What a route runs for each visit, on the host or in a guest.
CommandSpec serve_visit_command() { return {"serve-visit", "", declare_serve_visit}; }

}  // namespace mitsuite
