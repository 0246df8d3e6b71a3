#include "host/cgroups.h"

#include <fmt/format.h>

#include "text/text.h"

namespace mitsuite {

std::string cgroup_of(pid_t pid) {
  const std::string groups = read_if_present(fmt::format("/proc/{}/cgroup", pid));
  for (const auto line : lines(groups)) {
    if (line.starts_with("0::")) return std::string(line.substr(3));
  }
  return {};
}

fs::path cgroup_folder(const std::string& name) {
  if (!name.starts_with('/') || name == "/") return {};
  // The second is where it lies beside version 1.
  for (const std::string mount : {"/sys/fs/cgroup", "/sys/fs/cgroup/unified"}) {
    if (is_file(mount + name + "/cgroup.events")) return mount + name;
  }
  return {};
}

std::vector<pid_t> cgroup_members(const fs::path& folder) {
  std::vector<pid_t> members;
  const std::string listed = read_if_present(folder / "cgroup.procs");
  for (const auto line : lines(listed)) {
    if (const auto pid = to_integer(line)) members.push_back(static_cast<pid_t>(*pid));
  }
  for (const auto& entry : folder_entries(folder)) {
    if (!is_folder(entry)) continue;
    const std::vector<pid_t> below = cgroup_members(entry);
    members.insert(members.end(), below.begin(), below.end());
  }
  return members;
}

double cgroup_cpu_seconds(const fs::path& folder) {
  const std::string statistics = read_if_present(folder / "cpu.stat");
  return to_number(before(after(statistics, "usage_usec").value_or(""), "\n")).value_or(0) / 1e6;
}

}  // namespace mitsuite
