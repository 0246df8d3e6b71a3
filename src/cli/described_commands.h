#pragma once

#include "cli/command.h"

// What the commands say of themselves, for the manual and the shell completions.
namespace mitsuite {

// An option or a positional argument, as its command declares it.
struct Parameter {
  std::string name;
  std::string all_names;  // "-o,--output"
  std::string placeholder;
  std::string help;
  std::string group;  // Its heading in --help.
  bool takes_value = false;
  bool repeats = false;

  bool is_option() const { return name.starts_with('-'); }
};

struct DescribedCommand : CommandSpec {
  std::vector<Parameter> parameters;
};

// Each one's parameters are in the order of its --help.
std::vector<DescribedCommand> visible_commands();

}  // namespace mitsuite
