#pragma once

#include <functional>
#include <memory>
#include <string>

#include "cli/options.h"

namespace mitsuite {

enum class Exit {
  done = 0,
  failed = 1,
  wrong_usage = 2,
  above_threshold = 3,
  cannot_tell = 4,
  interrupted = 130,
};

// Carries out a command, once the command line has been parsed into its options.
using Action = std::function<Exit()>;

// One command, defined in the file of its name. Help, the man page and the shell completions are
// all made from what `declare` adds to the parser.
struct CommandSpec {
  std::string name;
  std::string summary;  // Empty for a hidden command.
  Action (*declare)(CLI::App& parser);
  std::string alias;
};

const std::vector<CommandSpec>& commands();

// "compare, normalize"
std::string name_and_alias(const CommandSpec& command, std::string_view separator);

}  // namespace mitsuite
