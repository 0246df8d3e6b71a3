#include "catalog/phoronix_library.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "host/files.h"
#include "host/programs.h"
#include "model/errors.h"
#include "parsers/pattern.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// In the order in which a name without one is looked for.
constexpr std::array repository_names = {"pts", "system", "git", "local", "windows"};

bool is_newer(const fs::path& folder, const fs::path& other) {
  return ::strverscmp(folder.filename().c_str(), other.filename().c_str()) > 0;
}

}  // namespace

PhoronixLibrary::PhoronixLibrary(const std::vector<fs::path>& places) {
  for (const char* repository : repository_names) {
    for (const fs::path& place : places) {
      for (const char* below :
           {"", "test-profiles", "test-suites", "ob-cache/test-profiles", "ob-cache/test-suites"}) {
        const fs::path folder = place / below / repository;
        if (is_folder(folder)) repositories_.push_back(fs::absolute(folder).lexically_normal());
      }
    }
  }
}

PhoronixLibrary PhoronixLibrary::standard() {
  const auto named = split_list(environment_value("MITSUITE_PHORONIX"), ":");
  for (const auto& place : named) {
    if (!PhoronixLibrary({place}).empty()) continue;
    throw InputError(fmt::format(
        "MITSUITE_PHORONIX names '{}', which has none of pts/, test-profiles/ and test-suites/",
        place));
  }
  if (!named.empty()) return PhoronixLibrary({named.begin(), named.end()});
  return PhoronixLibrary({fs::path(environment_value("HOME")) / ".phoronix-test-suite",
                          "/var/lib/phoronix-test-suite", "/usr/share/phoronix-test-suite"});
}

PhoronixLibrary PhoronixLibrary::around(const fs::path& folder) {
  const fs::path repository = folder.parent_path();
  const fs::path checkout = repository.parent_path();
  // A suite of one's own may well lie in ~/git or /usr/local.
  const bool is_published =
      std::ranges::count(repository_names, repository.filename().string()) > 0 &&
      is_folder(checkout / "pts") && bare_name(folder.filename()) != folder.filename();
  if (!is_published) return {};
  return PhoronixLibrary({checkout, checkout.parent_path()});
}

fs::path PhoronixLibrary::find(const std::string& name) const {
  const std::string wanted = name.substr(name.rfind('/') + 1);
  const std::string start = bare_name(name);
  for (const char* repository : repository_names) {
    if (contains(name, "/") && before(name, "/") != repository) continue;
    // As in Phoronix, a profile goes before a suite of the same name.
    for (const char* file : {profile_file_name, suite_file_name}) {
      std::map<std::string, fs::path> candidates;
      for (const fs::path& place : repositories_) {
        if (place.filename() != repository) continue;
        for (const fs::path& folder : folder_entries(place)) {
          if (folder.filename().string().starts_with(start) && is_file(folder / file))
            candidates.try_emplace(folder.filename(), folder);
        }
      }
      if (fs::path found = newest_version(candidates, wanted); !found.empty()) return found;
    }
  }
  return {};
}

std::map<std::string, fs::path> PhoronixLibrary::newest_with(const char* file) const {
  std::map<std::string, fs::path> found;
  for (const fs::path& place : repositories_) {
    for (const fs::path& folder : folder_entries(place)) {
      if (!is_file(folder / file)) continue;
      fs::path& newest = found[place.filename().string() + "/" + bare_name(folder.filename())];
      if (is_newer(folder, newest)) newest = folder;
    }
  }
  return found;
}

fs::path newest_version(const std::map<std::string, fs::path>& folders, const std::string& name) {
  if (folders.contains(name)) return folders.at(name);
  const std::string start = name.ends_with(".x") ? name.substr(0, name.size() - 1) : name + "-";
  fs::path newest;
  for (const auto& [candidate, folder] : folders) {
    const bool versioned =
        candidate.starts_with(start) &&
        candidate.find_first_not_of("0123456789.", start.size()) == std::string::npos;
    if (versioned && is_newer(folder, newest)) newest = folder;
  }
  return newest;
}

std::string bare_name(const std::string& name) {
  static const Pattern before_version(R"(^(.+)-\d+\.\d+\.(?:\d+|x)$)");
  const std::string last = name.substr(name.rfind('/') + 1);
  return std::string(before_version.capture(last).value_or(last));
}

}  // namespace mitsuite
