#include "cli/command.h"

// Each is defined in the file of its name.
#define MITSUITE_COMMANDS(COMMAND) \
  COMMAND(run)                     \
  COMMAND(new)                     \
  COMMAND(follow)                  \
  COMMAND(resume)                  \
  COMMAND(abort)                   \
  COMMAND(calibrate)               \
  COMMAND(status)                  \
  COMMAND(doctor)                  \
  COMMAND(list)                    \
  COMMAND(info)                    \
  COMMAND(show)                    \
  COMMAND(compare)                 \
  COMMAND(diff)                    \
  COMMAND(history)                 \
  COMMAND(result)                  \
  COMMAND(merge)                   \
  COMMAND(parse)                   \
  COMMAND(import)                  \
  COMMAND(upload)                  \
  COMMAND(generate)                \
  COMMAND(after_boot)              \
  COMMAND(serve_follow)            \
  COMMAND(serve_visit)

#define MITSUITE_DECLARE(name) CommandSpec name##_command();
#define MITSUITE_ENTRY(name) name##_command(),

namespace mitsuite {

MITSUITE_COMMANDS(MITSUITE_DECLARE)

const std::vector<CommandSpec>& commands() {
  static const std::vector<CommandSpec> all = {MITSUITE_COMMANDS(MITSUITE_ENTRY)};
  return all;
}

std::string name_and_alias(const CommandSpec& command, std::string_view separator) {
  if (command.alias.empty()) return command.name;
  return command.name + std::string(separator) + command.alias;
}

}  // namespace mitsuite
