#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "host/files.h"

// Reads control groups of version 2, and changes none.
namespace mitsuite {

// The name of a process's group, as "/system.slice/orders.service"; empty if it has none.
std::string cgroup_of(pid_t pid);
// Empty if the machine has no such group.
fs::path cgroup_folder(const std::string& name);

// Both take in the groups below it. The time is also that of processes that have ended.
std::vector<pid_t> cgroup_members(const fs::path& folder);
double cgroup_cpu_seconds(const fs::path& folder);

}  // namespace mitsuite
