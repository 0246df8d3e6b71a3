#include "host/programs.h"

#include <algorithm>
#include <cstring>

#include "host/files.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Debian's /usr/lib/postgresql/15/bin and the PostgreSQL project's /usr/pgsql-15/bin, newest first.
std::vector<std::string> postgresql_folders() {
  std::vector<std::string> folders;
  for (const auto& version : folder_entries("/usr/lib/postgresql"))
    folders.push_back(version / "bin");
  for (const auto& entry : folder_entries("/usr")) {
    if (entry.filename().string().starts_with("pgsql-")) folders.push_back(entry / "bin");
  }
  std::ranges::sort(
      folders, [](const auto& a, const auto& b) { return ::strverscmp(a.c_str(), b.c_str()) > 0; });
  return folders;
}

}  // namespace

std::string environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

TextMap whole_environment() {
  TextMap variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(before(*entry, "="));
    variables[name] = environment_value(name.c_str());
  }
  return variables;
}

std::string search_path() {
  static const std::string servers = join(postgresql_folders(), ":");
  const std::string all =
      environment_value("PATH") + ":/usr/local/bin:/usr/bin:/bin:/usr/local/sbin:/usr/sbin:/sbin:";
  std::vector<std::string> folders;
  for (const auto& folder : split_list(all + servers, ":")) {
    if (folder.starts_with('/') && std::ranges::find(folders, folder) == folders.end())
      folders.push_back(folder);
  }
  return join(folders, ":");
}

std::optional<fs::path> find_program(const std::string& name) {
  for (const auto& folder : split_list(search_path(), ":")) {
    fs::path candidate = fs::path(folder) / name;
    if (::access(candidate.c_str(), X_OK) != 0 || !is_file(candidate)) continue;
    std::error_code error;
    // Debian's wrapper picks a version by the system's clusters, and exists even where the program
    // does not.
    if (fs::canonical(candidate, error).filename() != "pg_wrapper") return candidate;
  }
  return std::nullopt;
}

}  // namespace mitsuite
