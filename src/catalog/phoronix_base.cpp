#include "catalog/phoronix_base.h"

#include <fmt/format.h>

#include <algorithm>

#include "host/files.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Whether a script of the profile has one of the variables that lead to the base's files.
bool uses_files_of(const BaseProfile& base, const Profile& profile) {
  return std::ranges::any_of(folder_entries(profile.folder), [&](const fs::path& file) {
    const std::string script = file.extension() == ".sh" ? read_if_present(file) : "";
    return contains(script, "TEST_EXTENDS") || contains(script, base.folder_variable());
  });
}

}  // namespace

void extend_phoronix_profile(Profile& profile, const Profile& base, const XmlNode& extends) {
  if (!base.is_phoronix()) extends.refuse(fmt::format("'{}' has no install.sh", base.name));
  for (const auto text : {&Profile::title, &Profile::description, &Profile::subtitle,
                          &Profile::unit, &Profile::first_arguments, &Profile::last_arguments}) {
    if ((profile.*text).empty()) profile.*text = base.*text;
  }
  if (profile.direction == Direction::none) profile.direction = base.direction;
  PhoronixScripts& scripts = profile.scripts;
  if (scripts.executable.empty()) scripts.executable = base.scripts.executable;
  if (scripts.programs.empty()) scripts.programs = base.scripts.programs;
  if (scripts.result_rules.empty() && !scripts.timed) {
    scripts.result_rules = base.scripts.result_rules;
    scripts.timed = base.scripts.timed;
  }
  scripts.needs_root = scripts.needs_root || base.scripts.needs_root;
  scripts.forbids_sharing = scripts.forbids_sharing || base.scripts.forbids_sharing;

  // The system/ profiles measure the machine's own program, and have no use for a base's build of
  // it.
  scripts.bases = base.scripts.bases;
  scripts.bases.push_back({base.name, base.folder, base.scripts.downloads});
  const bool has_downloads = std::ranges::any_of(
      scripts.bases, [](const BaseProfile& each) { return !each.downloads.empty(); });
  const bool is_used = std::ranges::any_of(
      scripts.bases, [&](const BaseProfile& each) { return uses_files_of(each, profile); });
  if (is_used || !has_downloads) {
    scripts.megabytes += base.scripts.megabytes;
    return;
  }
  for (auto& each : scripts.bases) each.is_installed = false;
  profile.notes.push_back(
      {extends.place(),
       fmt::format("<Extends> '{}' is not downloaded or installed, since no script uses its files",
                   base.name)});
}

}  // namespace mitsuite
