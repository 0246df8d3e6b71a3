#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mitsuite {

enum class ProcessState { runnable, waiting, stopped, zombie };

// A line of /proc/PID/stat. Within one boot, the id and the start time together name a process for
// good.
struct ProcessEntry {
  pid_t pid = 0;
  std::string name;
  ProcessState state = ProcessState::waiting;
  pid_t parent = 0;
  pid_t session = 0;
  bool kernel_thread = false;
  std::int64_t own_ticks = 0;
  std::int64_t child_ticks = 0;  // Of the children that it has collected.
  std::int64_t start_time = 0;
  bool ignores_children = false;  // The kernel then collects them, and their time is lost.
};

std::optional<ProcessEntry> find_process(pid_t pid);
std::vector<ProcessEntry> all_processes();
std::vector<ProcessEntry> threads_of(pid_t pid);
// The root and its descendants.
std::vector<ProcessEntry> tree_of(pid_t root, const std::vector<ProcessEntry>& processes);

double seconds_since_start(const ProcessEntry& process);

// Of all its threads, and of the children that it has collected.
double cpu_seconds_with_children(const ProcessEntry& process);
// Likewise for this process, and to the microsecond.
double cpu_seconds_of_self_and_ended();

// A running total of the processor time of all programs but this one and its descendants. The
// kernel's threads are left out, since much of their work is done for us.
double cpu_seconds_of_others();
// Likewise for this process's descendants, living or ended.
double cpu_seconds_of_descendants();

}  // namespace mitsuite
