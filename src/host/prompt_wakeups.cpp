#include "host/prompt_wakeups.h"

#include <sched.h>

namespace mitsuite {

PromptWakeups::PromptWakeups() {
  if (::sched_getscheduler(0) != SCHED_OTHER) return;  // The user has chosen another policy.
  const sched_param lowest_real_time{.sched_priority = 1};
  raised_ = ::sched_setscheduler(0, SCHED_FIFO, &lowest_real_time) == 0;
}

PromptWakeups::~PromptWakeups() {
  const sched_param ordinary{};
  if (raised_) ::sched_setscheduler(0, SCHED_OTHER, &ordinary);
}

}  // namespace mitsuite
