#include "host/pauser.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <cmath>
#include <csignal>
#include <ranges>
#include <set>
#include <thread>

#include "host/own_time.h"
#include "host/waiting.h"

namespace mitsuite {

Pauser::Pauser(fs::path pause_file)
    : path_(std::move(pause_file)), file_(open_file(path_, O_WRONLY | O_CREAT | O_EXCL)) {
  ::fchmod(file_.get(), 0644);  // Workloads may run as another user.
  store(0);
}

Pauser::~Pauser() { ::unlink(path_.c_str()); }

void Pauser::store(double paused_seconds) const {
  const std::string line =
      fmt::format("{:0{}}\n", std::llround(paused_seconds * 1e6), pause_file_digits);
  if (::pwrite(file_.get(), line.data(), line.size(), 0) < 0) {
    fail_with_errno("write " + path_.string());
  }
}

void Pauser::pause(ProcessTree& tree) {
  std::set<pid_t> stopped;
  // Until it is stopped, a process can start another group. So look again until none is new.
  for (bool found_new = true; found_new;) {
    found_new = false;
    for (const pid_t group : tree.groups()) {
      if (stopped.contains(group)) continue;
      ::kill(-group, SIGSTOP);
      stopped.insert(group);
      found_new = true;
    }
    if (!paused_at_) paused_at_ = own_seconds();
  }
}

// A process inside fork() stops only once that ends. Linux passes the SIGSTOP on to the new child,
// but not a SIGCONT that came meanwhile, so the child would sit out the whole next turn.
void Pauser::wait_until_stopped(ProcessTree& tree) const {
  // Looking at every thread is slow, and after another side's turn there is no need.
  constexpr double long_pause_seconds = 0.01;
  if (!paused_at_ || own_seconds() - *paused_at_ > long_pause_seconds) return;
  const Deadline patience(0.1);
  while (tree.has_runnable_thread() && !patience.passed()) std::this_thread::sleep_for(100us);
}

void Pauser::resume(ProcessTree& tree) {
  wait_until_stopped(tree);
  const std::vector<pid_t> groups = tree.groups();
  // A write that had to wait for the disk would count as the tree's own time, so it is repeated.
  constexpr double quick_write = 100e-6;
  constexpr int most_writes = 5;
  for (int write = 0; write < most_writes; ++write) {
    const double now = own_seconds();
    paused_seconds_ += now - paused_at_.value_or(now);
    paused_at_ = now;
    store(paused_seconds_);
    if (own_seconds() - now < quick_write) break;
  }
  // Children first, so that no parent finds one of them stopped.
  for (const pid_t group : groups | std::views::reverse) ::kill(-group, SIGCONT);
  paused_at_.reset();
  resumed_at_ = own_seconds();
}

std::optional<std::string> Pauser::stopped_by_others(ProcessTree& tree) const {
  if (is_paused()) return std::nullopt;
  // A child whose fork() outlasted a whole pause is born stopped, until the next turn.
  constexpr double short_turn_seconds = 0.1;
  if (resumed_at_ && own_seconds() - *resumed_at_ < short_turn_seconds) return std::nullopt;
  const auto stopped = tree.stopped_member();
  return stopped ? std::optional(stopped->name) : std::nullopt;
}

void continue_descendants() {
  for (const pid_t group : ProcessTree(::getpid()).groups()) ::kill(-group, SIGCONT);
}

}  // namespace mitsuite
