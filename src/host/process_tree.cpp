#include "host/process_tree.h"

#include <dirent.h>

#include <algorithm>
#include <memory>

#include "host/files.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// By process id. The listing alone gives these, with no call for each process.
std::map<pid_t, ino_t> process_inodes() {
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(::opendir("/proc"), ::closedir);
  if (!listing) fail_with_errno("list /proc");
  std::map<pid_t, ino_t> inodes;
  while (const dirent* entry = ::readdir(listing.get())) {
    const auto pid = to_integer(entry->d_name);
    if (pid) inodes[static_cast<pid_t>(*pid)] = entry->d_ino;
  }
  return inodes;
}

}  // namespace

// Unknown if a process on the way up has just ended; the next look then finds the new parent.
std::optional<bool> ProcessTree::is_member(pid_t pid) {
  for (std::size_t step = 0; step <= seen_.size(); ++step) {
    if (pid == root_ || pid <= 1) return pid == root_;
    const auto sighting = seen_.find(pid);
    if (sighting != seen_.end() && sighting->second.is_member) return sighting->second.is_member;
    const auto process = find_process(pid);
    if (!process) break;
    pid = process->parent;
  }
  return std::nullopt;
}

std::vector<pid_t> ProcessTree::members() {
  std::map<pid_t, Sighting> present;
  for (const auto& [pid, inode] : process_inodes()) {
    const auto earlier = seen_.find(pid);
    const bool is_known = earlier != seen_.end() && earlier->second.inode == inode;
    present[pid] = is_known ? earlier->second : Sighting{.inode = inode};
  }
  seen_ = std::move(present);
  std::vector<pid_t> found;
  for (auto& [pid, sighting] : seen_) {
    sighting.is_member = is_member(pid);
    if (sighting.is_member == true) found.push_back(pid);
  }
  return found;
}

std::vector<pid_t> ProcessTree::groups() {
  std::vector<pid_t> found = {root_};
  for (const pid_t member : members()) {
    const pid_t group = ::getpgid(member);
    if (group > 1 && std::ranges::count(found, group) == 0) found.push_back(group);
  }
  return found;
}

std::optional<ProcessEntry> ProcessTree::stopped_member() {
  for (const pid_t member : members()) {
    auto process = find_process(member);
    if (process && process->state == ProcessState::stopped) return process;
  }
  return std::nullopt;
}

bool ProcessTree::has_runnable_thread() {
  return std::ranges::any_of(members(), [](pid_t member) {
    return std::ranges::count(threads_of(member), ProcessState::runnable, &ProcessEntry::state) > 0;
  });
}

}  // namespace mitsuite
