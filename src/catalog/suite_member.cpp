#include "catalog/suite_member.h"

#include <fmt/format.h>

#include "catalog/at_node.h"
#include "host/files.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// "threads=1,threads=2,mode=x" as Phoronix has it, or "threads=1,2,mode=x".
void select_options(Selection& selection, const std::string& list, const fs::path& suite_folder) {
  std::string id;
  for (const auto& item : split_list(list)) {
    const auto value = after(item, "=");
    if (value) id = trim(before(item, "="));
    if (id.empty()) throw InputError(fmt::format("expected OPTION=VALUE, found '{}'", item));
    selection.chosen[id].push_back(
        selection.profile.option(id).choose(std::string(value.value_or(item)), suite_folder));
  }
}

// As in Phoronix: BATCH takes every entry of each menu, and so does an <Execute> with no mode and
// no description.
void apply_mode(Selection& selection, const XmlNode& node) {
  const std::string mode = node.text("Mode");
  if (!mode.empty() && mode != "BATCH" && mode != "DEFAULTS")
    node.child("Mode").refuse("<Mode> is BATCH or DEFAULTS");
  const bool spelt_out =
      mode.empty() && !(node.text("Arguments") + node.text("Description")).empty();
  if (!selection.profile.is_phoronix()) {
    if (!node.text("Arguments").empty())
      node.child("Arguments").refuse("this profile takes <OptionSelect>, not <Arguments>");
  } else if (spelt_out) {
    selection.literal = {node.text("Arguments"), node.text("Description")};
    return;
  }
  for (const auto& option : selection.profile.options) {
    const bool whole_menu = mode == "BATCH" || (selection.profile.is_phoronix() &&
                                                (mode.empty() || option.menu.size() == 2));
    if (whole_menu && !option.menu.empty()) {
      selection.chosen.try_emplace(option.id, option.menu);
    } else if (selection.profile.is_phoronix() && !option.defaults.empty()) {
      selection.chosen.try_emplace(option.id, std::vector{option.defaults.front()});
    }
  }
}

}  // namespace

void apply_execute(Target& member, const XmlNode& node, const fs::path& suite_folder) {
  for (const auto& child : node.children()) {
    const std::string name = child.name();
    const bool is_empty = trim(child.raw_text()).empty() && child.children().empty();
    if (name == "Test" || is_empty) continue;
    if (name != "OptionSelect" && name != "Mode" && name != "Arguments" && name != "Description")
      child.refuse(fmt::format("<{}> is not supported in <Execute>", name));
    if (member.is_suite)
      child.refuse(fmt::format("<{}> applies to a profile, not to a suite", name));
    if (name == "OptionSelect")
      at_node(child,
              [&] { select_options(member.selections.front(), child.raw_text(), suite_folder); });
  }
  if (!member.is_suite) apply_mode(member.selections.front(), node);
}

}  // namespace mitsuite
