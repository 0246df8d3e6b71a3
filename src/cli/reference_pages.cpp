#include "cli/reference_pages.h"

#include <fmt/format.h>

#include <map>

#include "catalog/catalog.h"
#include "cli/described_commands.h"
#include "cli/option_values.h"
#include "host/locations.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::string page_head(std::string_view title, std::string_view kind) {
  return fmt::format("<!-- Do not edit: `mitsuite generate {}` writes this page. -->\n# {}\n", kind,
                     title);
}

// The first command that has it, by a parameter's name and help.
using FirstCommands = std::map<std::pair<std::string, std::string>, std::string>;

// A parameter that an earlier command has too is only named.
std::string command_section(const DescribedCommand& command, FirstCommands& first_commands) {
  std::string usage = command.name;
  std::string entries;
  std::string group;
  std::map<std::string, std::vector<std::string>> shared_with;
  for (const auto& parameter : command.parameters) {
    if (!parameter.is_option()) usage += " " + parameter.name + (parameter.repeats ? "..." : "");
    const auto [first, is_new] =
        first_commands.emplace(std::pair(parameter.name, parameter.help), command.name);
    if (!is_new) {
      shared_with[first->second].push_back("`" + parameter.name + "`");
      continue;
    }
    const bool starts_group = parameter.is_option() && !parameter.group.starts_with("Options") &&
                              std::exchange(group, parameter.group) != parameter.group;
    if (starts_group) entries += fmt::format("\n**{}**\n\n", group);
    entries += fmt::format("- `{}`: {}.\n", trim(parameter.all_names + " " + parameter.placeholder),
                           parameter.help);
  }
  for (const auto& [other, names] : shared_with)
    entries += fmt::format("- As for `{}`: {}.\n", other, join(names));
  const std::string alias = command.alias.empty() ? "" : " Also called `" + command.alias + "`.";
  return fmt::format("\n## {}\n\n{}.{}\n\n{}", usage, command.summary, alias, entries);
}

// "`scale`: 1 to 20000, or auto. Default 20; quick 1."
std::string option_entry(const Option& option) {
  const bool name_says_more = lower(option.display_name) != option.id;
  const std::string quick = join(values_of(option.quick), ",");
  const std::string usual = join(values_of(option.defaults), ",");
  const std::string per_core =
      option.per_core > 0 ? fmt::format(" ({} a core)", option.per_core) : "";
  const std::string one_core =
      option.one_core.empty() ? "" : "; on one core " + join(values_of(option.one_core), ",");
  return fmt::format("- `{}`{}: {}{}. Default {}{}{}.\n", option.id,
                     name_says_more ? " (" + option.display_name + ")" : "", allowed_values(option),
                     per_core, usual, one_core,
                     quick.empty() || quick == usual ? "" : "; quick " + quick);
}

}  // namespace

std::string commands_reference() {
  std::string page = page_head("Commands", "commands");
  FirstCommands first_commands;
  for (const auto& command : visible_commands()) page += command_section(command, first_commands);
  return page;
}

std::string profiles_reference() {
  const Catalog catalog({data_folder()});
  std::string page =
      page_head("Suites and profiles", "profiles") +
      "\n`--set PROFILE.OPTION=V,V` chooses an option. [Workloads](workloads.md) has "
      "their checks and limits.\n\n## Suites\n\n";
  for (const auto& [name, folder] : catalog.suites())
    page += fmt::format("- `{}`: {}\n", name, catalog.find(folder).description);
  for (const auto& [name, folder] : catalog.profiles()) {
    const Target target = catalog.find(folder);
    page += fmt::format("\n## {}\n\n{}\n\n", name, target.description);
    for (const auto& option : target.selections.front().profile.options)
      page += option_entry(option);
  }
  return page;
}

}  // namespace mitsuite
