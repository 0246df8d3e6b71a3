#include "catalog/catalog.h"

#include <fmt/format.h>

#include <algorithm>

#include "catalog/at_node.h"
#include "catalog/examples.h"
#include "catalog/service_file.h"
#include "catalog/suite_member.h"
#include "formats/text/xml.h"
#include "host/files.h"
#include "host/locations.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// It ends the reading of every enclosing suite, whose other members could be as large.
class TooManyEntries : public InputError {
 public:
  using InputError::InputError;
};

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

// "local/" is Phoronix's word for a profile of one's own.
bool names_a_repository(const std::string& target) {
  return contains(target, "/") && !target.starts_with("local/") && !target.starts_with("mitsuite/");
}

// Whether a copy of one of Phoronix's could lie there: those have a version, or an install.sh.
bool may_be_published(const fs::path& folder) {
  return holds(folder, "install.sh") || bare_name(folder.filename()) != folder.filename();
}

// The profile or the suite of that name beside the one that asks.
fs::path neighbour(const fs::path& near, const std::string& name) {
  const fs::path parent = near.parent_path();
  for (const auto& [place, file] : {std::pair(parent, profile_file_name),
                                    {parent.parent_path() / "profiles", profile_file_name},
                                    {parent, suite_file_name}}) {
    if (fs::path match = newest_version(folders_with({place}, "", file), name); !match.empty())
      return match;
  }
  return {};
}

}  // namespace

Catalog Catalog::standard(const std::string& encoding) {
  return Catalog({home_folder(), data_folder()}, PhoronixLibrary::standard(), encoding);
}

std::map<std::string, fs::path> Catalog::profiles() const {
  auto found = folders_with(roots_, "profiles", profile_file_name);
  found.merge(published_.newest_with(profile_file_name));
  return found;
}

std::map<std::string, fs::path> Catalog::suites() const {
  auto found = folders_with(roots_, "suites", suite_file_name);
  found.merge(published_.newest_with(suite_file_name));
  return found;
}

Target Catalog::find(const std::string& target) const {
  Target found = find_with_problems(target);
  for (const auto& selection : found.selections) {
    try {
      if (selection.problem) std::rethrow_exception(selection.problem);
    } catch (const Unavailable&) {
      continue;
    }
  }
  return found;
}

Target Catalog::find_with_problems(const std::string& target) const {
  return read(locate(target, {}), {});
}

// Empty if there is none.
fs::path Catalog::locate_by_name(const std::string& target, const fs::path& near) const {
  // What a published suite or profile names is published too, and "pts/redis" is never our redis.
  const PhoronixLibrary around = PhoronixLibrary::around(near);
  const bool foreign = names_a_repository(target) || !around.empty();
  if (foreign) {
    for (const PhoronixLibrary* library : {&published_, &around}) {
      if (fs::path match = library->find(target); !match.empty()) return match;
    }
  }
  const std::string name = target.substr(target.rfind('/') + 1);
  for (auto folders : {folders_with(roots_, "suites", suite_file_name),
                       folders_with(roots_, "profiles", profile_file_name)}) {
    if (foreign)
      std::erase_if(folders, [](const auto& entry) { return !may_be_published(entry.second); });
    if (fs::path match = newest_version(folders, name); !match.empty()) return match;
  }
  if (!target.empty() && is_target(near / target)) return near / target;
  if (!near.empty() && around.empty()) {
    if (fs::path match = neighbour(near, name); !match.empty()) return match;
  }
  return foreign ? fs::path() : published_.find(target);
}

// `near` is the folder of the suite or the profile that asks, if one does.
fs::path Catalog::locate(const std::string& target, const fs::path& near) const {
  fs::path path = near / target;
  if (is_service_file(target) && !is_folder(path)) return existing_service(path);
  if (contains(target, "/") && is_target(path)) return path;
  if (path.filename() == profile_file_name || path.filename() == suite_file_name) {
    if (is_file(path)) return fs::absolute(path).parent_path();
  }
  if (fs::path match = locate_by_name(target, near); !match.empty()) return match;
  const auto examples = near.empty() ? shipped_examples() : std::map<std::string, Example>();
  if (examples.contains(target)) return examples.at(target).file;
  if (is_folder(path) && !target.empty()) {
    throw InputError(fmt::format("{} holds neither {} nor {}", path.string(), profile_file_name,
                                 suite_file_name));
  }
  // Published suites name profiles that have since been withdrawn.
  if (!PhoronixLibrary::around(near).empty())
    throw Unavailable(fmt::format("there is no suite or profile '{}'", target));
  if (target.starts_with("pts/") && published_.empty()) {
    throw InputError(
        fmt::format("there is no suite or profile '{}'. Set MITSUITE_PHORONIX to the folder that "
                    "holds Phoronix's "
                    "test-profiles and test-suites.",
                    target));
  }
  std::vector<std::string> names;
  for (const auto& folders : {suites(), profiles()}) {
    for (const auto& [known, folder] : folders) names.push_back(known);
  }
  for (const auto& [known, example] : examples) names.push_back(known);
  const bool is_whole_name = names_a_repository(target) && !published_.empty();
  throw InputError(fmt::format("there is no suite or profile '{}'.{}", target,
                               suggest(is_whole_name ? target : bare_name(target), names)));
}

std::vector<Selection> Catalog::read_member(const XmlNode& execute,
                                            const std::vector<fs::path>& including) const {
  const XmlNode test = execute.child("Test");
  const std::string name = execute.text("Test");
  try {
    const fs::path folder = at_node(test, [&] { return locate(name, including.back()); });
    if (std::ranges::count(including, fs::canonical(folder)) > 0) {
      test.refuse(
          fmt::format("suite '{}' includes itself", fs::canonical(folder).filename().string()));
    }
    Target member = read(folder, including);
    apply_execute(member, execute, including.back());
    for (Selection& selection : member.selections) selection.is_of_a_suite = true;
    return std::move(member.selections);
  } catch (const TooManyEntries&) {
    throw;
  } catch (const InputError&) {
    return {{.profile = {.name = bare_name(name)}, .problem = std::current_exception()}};
  }
}

Target Catalog::read(const fs::path& folder, std::vector<fs::path> including) const {
  if (!holds(folder, suite_file_name)) {
    const auto find_base = [&](const std::string& name, const fs::path& near) {
      return locate(name, near);
    };
    const Profile profile =
        is_file(folder) ? read_service_file(folder, encoding_) : read_profile(folder, find_base);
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
    if (!node.child("Test")) node.refuse("<Execute> needs a <Test>");
    std::ranges::move(read_member(node, including), std::back_inserter(suite.selections));
    constexpr std::size_t most = 10'000;
    if (suite.selections.size() > most) {
      throw TooManyEntries(
          fmt::format("{}: the suite has more than the limit of {} entries", node.place(), most));
    }
  }
  if (suite.selections.empty()) file.root().refuse("the suite has no <Execute>");
  return suite;
}

}  // namespace mitsuite
