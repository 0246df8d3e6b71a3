#include "host/perf_counter.h"

#include <sys/syscall.h>

#include "host/files.h"

namespace mitsuite {

PerfCounter::PerfCounter(perf_event_attr event, pid_t thread) {
  event.size = sizeof event;
  event.inherit = 1;
  event_ = Descriptor(static_cast<int>(
      ::syscall(SYS_perf_event_open, &event, thread, -1, -1, PERF_FLAG_FD_CLOEXEC)));
  if (!event_) fail_with_errno("open a performance counter");
}

double PerfCounter::read() const {
  std::uint64_t count = 0;
  if (::read(event_.get(), &count, sizeof count) != sizeof count)
    fail_with_errno("read a performance counter");
  return static_cast<double>(count);
}

}  // namespace mitsuite
