#pragma once

#include <linux/perf_event.h>
#include <sys/types.h>

#include "host/descriptor.h"

namespace mitsuite {

// Counts an event of perf_event_open(2) in a thread, and in all that it starts from now on.
class PerfCounter {
 public:
  // Thread 0 is the caller. Each throws Failure.
  PerfCounter(perf_event_attr event, pid_t thread);
  double read() const;

 private:
  Descriptor event_;
};

}  // namespace mitsuite
