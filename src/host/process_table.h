#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace mitsuite {

// A line of /proc/PID/stat. Within one boot, the id and the start time together name a process for
// good.
struct ProcessEntry {
  pid_t pid = 0;
  pid_t parent = 0;
  pid_t session = 0;
  std::int64_t start_time = 0;
  bool zombie = false;
};

std::optional<ProcessEntry> find_process(pid_t pid);
std::vector<ProcessEntry> all_processes();

}  // namespace mitsuite
