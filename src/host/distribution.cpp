#include "host/distribution.h"

#include <fmt/format.h>
#include <unistd.h>

#include <set>

#include "host/files.h"
#include "package_table.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::string install_command(Family family) {
  const std::string sudo = ::geteuid() == 0 ? "" : "sudo ";
  return sudo +
         (family == Family::debian ? "apt-get install --no-install-recommends" : "dnf install");
}

}  // namespace

Family family_of(std::string_view os_release) {
  std::set<std::string> names;
  for (const auto line : lines(os_release)) {
    if (!line.starts_with("ID=") && !line.starts_with("ID_LIKE=")) continue;
    const std::string value(after(line, "=").value_or(""));
    for (const auto& name : split_list(replace_all(replace_all(value, "\"", ""), "'", ""), " "))
      names.insert(name);
  }
  if (names.contains("debian") || names.contains("ubuntu")) return Family::debian;
  // RHEL and its rebuilds also call themselves like Fedora.
  if (names.contains("rhel")) return Family::rhel;
  return names.contains("fedora") ? Family::fedora : Family::other;
}

Family this_family() { return family_of(read_if_present("/etc/os-release")); }

std::vector<std::string> packages_for(const std::string& debian_package, Family family) {
  if (family == Family::debian) return split_list(debian_package);
  if (family == Family::other) return {};
  for (const auto line : lines(package_table)) {
    const auto columns = words(line);  // Tasks, Debian, Fedora, RHEL.
    if (line.starts_with('#') || columns.empty() || columns.at(1) != debian_package) continue;
    std::size_t column = family == Family::fedora ? 2 : 3;
    while (columns.at(column) == "=") --column;
    if (columns.at(column) != "-") return split_list(columns.at(column));
  }
  return {};
}

std::vector<std::string> install_advice(const std::vector<std::string>& debian_packages,
                                        Family family) {
  std::set<std::string> known;
  std::set<std::string> unknown;
  for (const auto& package : debian_packages) {
    const auto names = packages_for(package, family);
    for (const auto& name : names) known.emplace(before(name, "|"));
    if (names.empty()) unknown.insert(package);
  }
  std::vector<std::string> advice;
  if (!known.empty()) {
    advice.push_back(fmt::format("{} {}{}", install_command(family),
                                 join({known.begin(), known.end()}, " "),
                                 family == Family::rhel ? "  # Some need EPEL." : ""));
  }
  if (!unknown.empty()) {
    advice.push_back("# No package is known here for what Debian calls " +
                     join({unknown.begin(), unknown.end()}));
  }
  return advice;
}

}  // namespace mitsuite
