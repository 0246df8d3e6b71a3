#include "host/process_table.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <csignal>
#include <ctime>
#include <map>

#include "host/files.h"
#include "host/waiting.h"
#include "text/text.h"

namespace mitsuite {
namespace {

ProcessState process_state(std::string_view letter) {
  if (letter == "R") return ProcessState::runnable;
  if (letter == "T") return ProcessState::stopped;
  return letter == "Z" ? ProcessState::zombie : ProcessState::waiting;
}

std::optional<ProcessEntry> read_process_entry(pid_t pid, const std::string& stat_file) {
  const std::string line = read_if_present(stat_file);
  // The program's name, in parentheses, may hold anything.
  const std::size_t name_start = line.find('(') + 1;
  const std::size_t name_end = line.rfind(')');
  const auto fields = words(std::string_view(line).substr(name_end + 1));
  // Numbered as in proc(5).
  constexpr std::size_t first_field = 3;
  constexpr std::size_t ignored_signals_field = 33;
  if (fields.size() <= ignored_signals_field - first_field) return std::nullopt;
  if (fields[0] == "X") return std::nullopt;  // Its parent has its time already.
  const auto field = [&](std::size_t number) {
    return to_integer(fields[number - first_field]).value_or(0);
  };
  constexpr std::int64_t kernel_thread_flag = 0x200000;
  return ProcessEntry{.pid = pid,
                      .name = line.substr(name_start, name_end - name_start),
                      .state = process_state(fields[0]),
                      .parent = static_cast<pid_t>(field(4)),
                      .session = static_cast<pid_t>(field(6)),
                      .kernel_thread = (field(9) & kernel_thread_flag) != 0,
                      .own_ticks = field(14) + field(15),
                      .child_ticks = field(16) + field(17),
                      .start_time = field(22),
                      .ignores_children = (field(ignored_signals_field) >> (SIGCHLD - 1) & 1) != 0};
}

std::vector<ProcessEntry> process_entries_in(const fs::path& parent) {
  std::vector<ProcessEntry> processes;
  for (const auto& folder : folder_entries(parent)) {
    const auto pid = to_integer(folder.filename().string());
    if (!pid) continue;
    const auto process = read_process_entry(static_cast<pid_t>(*pid), folder / "stat");
    if (process) processes.push_back(*process);
  }
  return processes;
}

double seconds_of_ticks(std::int64_t ticks) {
  return static_cast<double>(ticks) / static_cast<double>(::sysconf(_SC_CLK_TCK));
}

// By the process's clock while it lives, since a tick is a hundredth of a second.
double own_cpu_seconds(const ProcessEntry& process) {
  clockid_t clock{};
  timespec time{};
  if (::clock_getcpuclockid(process.pid, &clock) != 0 || ::clock_gettime(clock, &time) != 0)
    return seconds_of_ticks(process.own_ticks);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

double rusage_seconds(decltype(RUSAGE_SELF) who) {
  rusage usage{};
  ::getrusage(who, &usage);
  double seconds = 0;
  for (const timeval& time : {usage.ru_utime, usage.ru_stime})
    seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  return seconds;
}

std::map<pid_t, pid_t> parents_of(const std::vector<ProcessEntry>& processes) {
  std::map<pid_t, pid_t> parents;
  for (const auto& process : processes) parents[process.pid] = process.parent;
  return parents;
}

bool is_or_descends_from(pid_t pid, pid_t ancestor, const std::map<pid_t, pid_t>& parents) {
  // The table is not read in one instant, so it could hold a loop.
  for (std::size_t step = 0; step < parents.size() && parents.contains(pid); ++step) {
    if (pid == ancestor) return true;
    pid = parents.at(pid);
  }
  return false;
}

}  // namespace

std::optional<ProcessEntry> find_process(pid_t pid) {
  return read_process_entry(pid, fmt::format("/proc/{}/stat", pid));
}

std::vector<ProcessEntry> all_processes() { return process_entries_in("/proc"); }

std::vector<ProcessEntry> threads_of(pid_t pid) {
  return process_entries_in(fmt::format("/proc/{}/task", pid));
}

std::vector<ProcessEntry> tree_of(pid_t root, const std::vector<ProcessEntry>& processes) {
  const auto parents = parents_of(processes);
  std::vector<ProcessEntry> tree;
  for (const auto& process : processes) {
    if (is_or_descends_from(process.pid, root, parents)) tree.push_back(process);
  }
  return tree;
}

double cpu_seconds_of_others() {
  const auto processes = all_processes();
  const auto parents = parents_of(processes);
  // A process that ends hands its time on to its parent, so short-lived ones are counted too.
  std::int64_t ticks = 0;
  for (const auto& process : processes) {
    if (process.kernel_thread || is_or_descends_from(process.pid, ::getpid(), parents)) continue;
    ticks += process.own_ticks + process.child_ticks;
  }
  return seconds_of_ticks(ticks);
}

double seconds_since_start(const ProcessEntry& process) {
  return seconds_since_boot() - seconds_of_ticks(process.start_time);
}

double cpu_seconds_with_children(const ProcessEntry& process) {
  return own_cpu_seconds(process) + seconds_of_ticks(process.child_ticks);
}

double cpu_seconds_of_self_and_ended() {
  return rusage_seconds(RUSAGE_SELF) + rusage_seconds(RUSAGE_CHILDREN);
}

double cpu_seconds_of_descendants() {
  double seconds = rusage_seconds(RUSAGE_CHILDREN);
  for (const auto& process : tree_of(::getpid(), all_processes())) {
    if (process.pid != ::getpid()) seconds += cpu_seconds_with_children(process);
  }
  return seconds;
}

}  // namespace mitsuite
