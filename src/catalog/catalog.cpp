#include "catalog/catalog.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "catalog/service_file.h"
#include "host/files.h"
#include "host/locations.h"
#include "input/xml.h"
#include "model/errors.h"
#include "model/text.h"

namespace mitsuite {
namespace {

constexpr const char* profile_file_name = "test-definition.xml";
constexpr const char* suite_file_name = "suite-definition.xml";

bool holds(const fs::path& folder, const char* file) { return is_file(folder / file); }

bool is_target(const fs::path& folder) {
  return holds(folder, profile_file_name) || holds(folder, suite_file_name);
}

std::map<std::string, fs::path> folders_with(const std::vector<fs::path>& roots, const char* kind,
                                             const char* file) {
  std::map<std::string, fs::path> found;
  for (const auto& root : roots) {
    for (const auto& folder : folder_entries(root / kind)) {
      if (holds(folder, file)) found.try_emplace(folder.filename(), folder);
    }
  }
  return found;
}

fs::path existing_service(const fs::path& file) {
  if (is_file(file)) return file;
  throw InputError(
      fmt::format("there is no file {}; `mitsuite new` writes an example", file.string()));
}

// NAME itself, else the newest NAME-x.y.z.
fs::path best_match(const std::map<std::string, fs::path>& folders, const std::string& name) {
  if (folders.contains(name)) return folders.at(name);
  fs::path newest;
  for (const auto& [candidate, folder] : folders) {
    const bool versioned =
        candidate.starts_with(name + "-") &&
        candidate.find_first_not_of("0123456789.", name.size() + 1) == std::string::npos;
    if (versioned && ::strverscmp(candidate.c_str(), newest.filename().c_str()) > 0)
      newest = folder;
  }
  return newest;
}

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

// Runs `action`, and puts the node's place in front of its complaint.
template <typename Action>
auto at_node(const XmlNode& node, Action action) {
  try {
    return action();
  } catch (const InputError& error) {
    node.refuse(error.what());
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

void apply_execute(Target& part, const XmlNode& node, const fs::path& suite_folder) {
  for (const auto& child : node.children()) {
    const std::string name = child.name();
    const bool known =
        name == "OptionSelect" || name == "Mode" || name == "Arguments" || name == "Description";
    if (name == "Test" || (known && trim(child.raw_text()).empty())) continue;
    if (!known) child.refuse(fmt::format("<{}> is not supported in <Execute>", name));
    if (part.is_suite) child.refuse(fmt::format("<{}> applies to a profile, not to a suite", name));
    if (name == "OptionSelect")
      at_node(child,
              [&] { select_options(part.selections.front(), child.raw_text(), suite_folder); });
  }
  if (!part.is_suite) apply_mode(part.selections.front(), node);
}

}  // namespace

Catalog Catalog::standard() { return Catalog({home_folder(), data_folder()}); }

std::map<std::string, fs::path> Catalog::profiles() const {
  return folders_with(roots_, "profiles", profile_file_name);
}

std::map<std::string, fs::path> Catalog::suites() const {
  return folders_with(roots_, "suites", suite_file_name);
}

Target Catalog::find(const std::string& target) const { return read(locate(target, {}), {}); }

// `near` is the folder of the suite that asks, if one does.
fs::path Catalog::locate(const std::string& target, const fs::path& near) const {
  if (is_service_file(target) && !is_folder(near / target)) return existing_service(near / target);
  if (contains(target, "/") && is_target(near / target)) return near / target;
  fs::path path = near / target;
  if (path.filename() == profile_file_name || path.filename() == suite_file_name) {
    if (is_file(path)) return fs::absolute(path).parent_path();
  }
  // "local/" is Phoronix's word for a profile of one's own. "pts/redis" is never our redis.
  const bool foreign =
      contains(target, "/") && !target.starts_with("local/") && !target.starts_with("mitsuite/");
  const std::string name = target.substr(target.rfind('/') + 1);
  std::vector<std::string> names;
  for (auto folders : {suites(), profiles()}) {
    for (const auto& [known, folder] : folders) names.push_back(known);
    if (foreign)
      std::erase_if(folders, [&](const auto& entry) {
        return near.empty() || !holds(entry.second, "install.sh");
      });
    if (fs::path match = best_match(folders, name); !match.empty()) return match;
  }
  if (!target.empty() && is_target(path)) return path;
  if (!near.empty()) {
    const fs::path parent = near.parent_path();
    for (const auto& place : {parent, parent.parent_path() / "profiles"}) {
      if (fs::path match = best_match(folders_with({place}, "", profile_file_name), name);
          !match.empty())
        return match;
    }
    if (is_target(parent / name)) return parent / name;
  }
  if (is_folder(path) && !target.empty()) {
    throw InputError(fmt::format("{} holds neither {} nor {}", path.string(), profile_file_name,
                                 suite_file_name));
  }
  throw InputError(
      fmt::format("there is no suite or profile '{}'.{}", target, suggest(name, names)));
}

Target Catalog::read(const fs::path& folder, std::vector<fs::path> including) const {
  if (!holds(folder, suite_file_name)) {
    const Profile profile = is_file(folder) ? read_service_file(folder) : read_profile(folder);
    return {profile.name, profile.title, profile.description, false, {{profile}}};
  }
  including.push_back(fs::canonical(folder));
  const XmlFile file(folder / suite_file_name, "PhoronixTestSuite");
  const XmlNode information = file.root().child("SuiteInformation");
  Target suite{including.back().filename(), information.text("Title"),
               information.text("Description"), true};
  if (const XmlNode mode = information.child("RunMode"); !trim(mode.raw_text()).empty()) {
    mode.refuse("<RunMode> is not supported; give each <Execute> its <Mode>");
  }
  for (const auto& node : file.root().children()) {
    if (node.name() == "SuiteInformation") continue;
    if (node.name() != "Execute")
      node.refuse(fmt::format("<{}> is not supported in a suite", node.name()));
    const XmlNode test = node.child("Test");
    if (!test) node.refuse("<Execute> needs a <Test>");
    const fs::path member =
        at_node(test, [&] { return locate(node.text("Test"), including.back()); });
    if (std::ranges::count(including, fs::canonical(member)) > 0) {
      test.refuse(
          fmt::format("suite '{}' includes itself", fs::canonical(member).filename().string()));
    }
    Target part = read(member, including);
    apply_execute(part, node, folder);
    suite.selections.insert(suite.selections.end(), part.selections.begin(), part.selections.end());
    constexpr std::size_t most = 10'000;
    if (suite.selections.size() > most)
      node.refuse(fmt::format("the suite has more than the limit of {} entries", most));
  }
  if (suite.selections.empty()) file.root().refuse("the suite has no <Execute>");
  return suite;
}

}  // namespace mitsuite
