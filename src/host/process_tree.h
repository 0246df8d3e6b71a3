#pragma once

#include <map>

#include "host/process_table.h"

namespace mitsuite {

// A process and all its descendants. The root must lead a session and adopt its orphans, so that
// none can leave the tree and no stranger shares a process group with it. The tree remembers whom
// it has seen, which makes it cheap enough to ask many times a second.
class ProcessTree {
 public:
  explicit ProcessTree(pid_t root) : root_(root) {}

  // The process groups of all members as they are now, the root's first.
  std::vector<pid_t> groups();

  // A member that a signal has stopped.
  std::optional<ProcessEntry> stopped_member();
  bool has_runnable_thread();

 private:
  // The inode of its folder in /proc tells a process from an earlier one with the same id.
  struct Sighting {
    ino_t inode = 0;
    std::optional<bool> is_member;
  };

  std::vector<pid_t> members();
  std::optional<bool> is_member(pid_t pid);

  pid_t root_;
  std::map<pid_t, Sighting> seen_;
};

}  // namespace mitsuite
