#pragma once

#include "host/files.h"
#include "host/process_tree.h"

namespace mitsuite {

// Pauses a tree of processes with SIGSTOP, and keeps the pause file that host/own_time.h describes.
class Pauser {
 public:
  // Makes the file, which the destructor removes.
  explicit Pauser(fs::path pause_file);
  Pauser(const Pauser&) = delete;
  Pauser& operator=(const Pauser&) = delete;
  ~Pauser();

  bool is_paused() const { return paused_at_.has_value(); }
  void pause(ProcessTree& tree);
  void resume(ProcessTree& tree);
  // The name of a process that is stopped, and not by us.
  std::optional<std::string> stopped_by_others(ProcessTree& tree) const;

 private:
  void store(double paused_seconds) const;
  void wait_until_stopped(ProcessTree& tree) const;

  fs::path path_;
  Descriptor file_;
  double paused_seconds_ = 0;
  std::optional<double> paused_at_;
  std::optional<double> resumed_at_;
};

// For a visit whose campaign was killed during a pause.
void continue_descendants();

}  // namespace mitsuite
