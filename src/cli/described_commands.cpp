#include "cli/described_commands.h"

#include <algorithm>

namespace mitsuite {

std::vector<DescribedCommand> visible_commands() {
  std::vector<DescribedCommand> visible;
  for (const auto& command : commands()) {
    if (command.summary.empty()) continue;
    CLI::App parser;
    parser.set_help_flag();
    const Action unused = command.declare(parser);
    DescribedCommand described{command};
    for (const CLI::Option* option : parser.get_options()) {
      described.parameters.push_back(
          {.name = option->get_name(),
           .all_names = option->get_name(!option->nonpositional(), true),
           .placeholder = is_flag(*option) ? "" : option->get_type_name(),
           .help = option->get_description(),
           .group = option->get_group(),
           .takes_value = !is_flag(*option),
           .repeats = is_repeatable(*option)});
    }
    const auto groups = parser.get_groups();
    std::ranges::stable_sort(described.parameters, {}, [&](const Parameter& parameter) {
      return std::pair(parameter.is_option(), std::ranges::find(groups, parameter.group));
    });
    visible.push_back(described);
  }
  return visible;
}

}  // namespace mitsuite
