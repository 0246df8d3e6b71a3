#include "host/server_meter.h"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <chrono>
#include <set>
#include <thread>

#include "host/cgroups.h"
#include "host/waiting.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

bool has_children() {
  siginfo_t info{};
  return ::waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

// A child's time moves to its parent when it is collected. If that happens while we read, it is
// counted twice or not at all.
bool is_unchanged(const ProcessEntry& process) {
  const auto now = find_process(process.pid);
  return now && now->child_ticks == process.child_ticks;
}

void add_thread_seconds(pid_t pid, std::map<pid_t, double>& seconds) {
  for (const auto& folder : folder_entries(fmt::format("/proc/{}/task", pid))) {
    const auto thread = to_integer(folder.filename().string());
    const auto nanoseconds = to_number(before(read_if_present(folder / "schedstat"), " "));
    if (thread && nanoseconds) seconds[static_cast<pid_t>(*thread)] = *nanoseconds / 1e9;
  }
}

std::vector<ProcessEntry> members_of(const ServerProcesses& server,
                                     const std::vector<ProcessEntry>& processes) {
  std::vector<ProcessEntry> members;
  if (!server.cgroup.empty()) {
    for (const pid_t pid : cgroup_members(server.cgroup)) {
      if (const auto process = find_process(pid)) members.push_back(*process);
    }
    return members;
  }
  members = tree_of(server.pid, processes);
  // Orphans lose their parent, and keep their session.
  for (const auto& process : processes) {
    if (process.session == server.pid) members.push_back(process);
  }
  return members;
}

}  // namespace

ServerMeter::ServerMeter(std::vector<ServerProcesses> servers) : servers_(std::move(servers)) {
  if (servers_.empty() && !has_children()) return;
  servers_.push_back({.name = "in the background", .pid = ::getpid()});
  at_start_ = read_totals();
  for (std::size_t i = 0; i < servers_.size(); ++i) {
    const bool loses_time =
        std::ranges::any_of(at_start_[i].members, &ProcessEntry::ignores_children);
    if (loses_time && servers_[i].cgroup.empty()) count_ignored_children(i);
  }
}

// Only for these, since the counters add a little to each context switch.
void ServerMeter::count_ignored_children(std::size_t server) {
  perf_event_attr event{};
  event.type = PERF_TYPE_SOFTWARE;
  event.config = PERF_COUNT_SW_TASK_CLOCK;
  event.exclude_kernel =
      1;  // It needs fewer rights, and this clock counts the kernel all the same.
  for (const auto& member : at_start_[server].members) {
    for (const auto& thread : threads_of(member.pid)) {
      try {
        task_clocks_[server].emplace_back(event, thread.pid);
      } catch (const Failure&) {
        const auto now = find_process(thread.pid);
        if (now && now->state != ProcessState::zombie) is_blind_ = true;
      }
    }
  }
}

// A process belongs to the first server that claims it.
std::vector<std::vector<ProcessEntry>> ServerMeter::find_members() const {
  const std::vector<ProcessEntry> processes = all_processes();
  std::set<pid_t> claimed = {::getpid()};
  std::vector<std::vector<ProcessEntry>> found;
  for (const auto& server : servers_) {
    auto& members = found.emplace_back();
    for (const auto& member : members_of(server, processes)) {
      if (claimed.insert(member.pid).second) members.push_back(member);
    }
  }
  return found;
}

std::vector<ServerMeter::Totals> ServerMeter::read_totals() const {
  constexpr int most_tries = 10;
  std::vector<Totals> all;
  bool is_consistent = false;
  for (int tries = 0; tries < most_tries && !is_consistent; ++tries) {
    all.clear();
    for (auto& members : find_members()) {
      const fs::path& cgroup = servers_[all.size()].cgroup;
      Totals& totals = all.emplace_back(Totals{.members = std::move(members)});
      for (const auto& member : totals.members) {
        totals.seconds += cpu_seconds_with_children(member);
        add_thread_seconds(member.pid, totals.thread_seconds);
      }
      if (!cgroup.empty()) totals.seconds = cgroup_cpu_seconds(cgroup);
    }
    is_consistent = std::ranges::all_of(all, [](const Totals& totals) {
      return std::ranges::all_of(totals.members, is_unchanged);
    });
  }
  return all;
}

// PostgreSQL has a process for each connection, and ending those takes up to a tenth of a short
// trial's time. Read at once, that would be counted in one trial and not in the next.
void ServerMeter::wait_for_ending_processes() const {
  std::set<pid_t> known;
  for (const Totals& totals : at_start_) {
    for (const ProcessEntry& member : totals.members) known.insert(member.pid);
  }
  const auto is_ending = [&](const ProcessEntry& process) {
    return process.state == ProcessState::runnable && !known.contains(process.pid);
  };
  const auto has_any = [&](const auto& members) { return std::ranges::any_of(members, is_ending); };
  constexpr double longest_seconds = 0.5;
  const Deadline patience(longest_seconds);
  while (std::ranges::any_of(find_members(), has_any) && !patience.passed())
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
}

std::vector<ServerUse> ServerMeter::read() const {
  if (servers_.empty() || is_blind_) return {};
  wait_for_ending_processes();
  const std::vector<Totals> at_end = read_totals();
  std::vector<ServerUse> uses;
  for (std::size_t i = 0; i < servers_.size(); ++i) {
    ServerUse use{.name = servers_[i].name,
                  .cpu_seconds = at_end[i].seconds - at_start_[i].seconds,
                  .is_existing = servers_[i].is_existing};
    if (const auto clocks = task_clocks_.find(i); clocks != task_clocks_.end()) {
      use.cpu_seconds = 0;
      for (const auto& clock : clocks->second) use.cpu_seconds += clock.read() / 1e9;
    }
    const auto& earlier = at_start_[i].thread_seconds;
    for (const auto& [thread, total] : at_end[i].thread_seconds) {
      const double seconds = total - (earlier.contains(thread) ? earlier.at(thread) : 0);
      if (seconds <= use.busiest_thread_seconds) continue;
      use.busiest_thread = thread;
      use.busiest_thread_seconds = seconds;
    }
    uses.push_back(use);
  }
  if (at_end.back().members.empty()) uses.pop_back();
  return uses;
}

}  // namespace mitsuite
