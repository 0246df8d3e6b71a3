#pragma once

namespace mitsuite {

// While one lives, this process wakes on time and is not preempted by the processes that it
// continues. That needs the right to real-time scheduling; without it, nothing changes. No child
// may be started meanwhile, since it would inherit the priority.
class PromptWakeups {
 public:
  PromptWakeups();
  PromptWakeups(const PromptWakeups&) = delete;
  PromptWakeups& operator=(const PromptWakeups&) = delete;
  ~PromptWakeups();

 private:
  bool raised_ = false;
};

}  // namespace mitsuite
