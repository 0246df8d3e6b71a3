#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>

#include "workloads/workloads.h"

namespace mitsuite::workloads {
namespace {

// The lowest that we may use, so that every trial runs on the same kind of core.
void stay_on_one_core() {
  cpu_set_t cores{};
  require(::sched_getaffinity(0, sizeof cores, &cores) == 0, "sched_getaffinity");
  int first = 0;
  while (!CPU_ISSET(first, &cores)) ++first;
  CPU_ZERO(&cores);
  CPU_SET(first, &cores);
  require(::sched_setaffinity(0, sizeof cores, &cores) == 0, "sched_setaffinity");
}

long minor_faults() {
  rusage usage{};
  require(::getrusage(RUSAGE_SELF, &usage) == 0, "getrusage");
  return usage.ru_minflt;
}

void fault_pages(double seconds) {
  constexpr int pages = 2048;
  const std::size_t page_size = ::sysconf(_SC_PAGESIZE);
  const std::size_t size = pages * page_size;
  void* memory = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require(memory != MAP_FAILED, "mmap");
  // A kernel without huge pages refuses the advice, and needs none.
  require(::madvise(memory, size, MADV_NOHUGEPAGE) == 0 || errno == EINVAL, "madvise");
  long faults = minor_faults();
  const auto touch = [&] {
    for (std::size_t at = 0; at < size; at += page_size)
      static_cast<volatile char*>(memory)[at] = 1;
  };
  measure(seconds, {pages, "ns", "fault"}, touch, [&] {
    if (minor_faults() - faults < pages)
      throw std::runtime_error("the kernel counted fewer faults than pages");
    require(::madvise(memory, size, MADV_DONTNEED) == 0, "madvise");
    faults = minor_faults();
  });
}

// Two processes on one core hand a byte back and forth. Each hand-over is a write, a read and a
// switch.
void switch_contexts(double seconds) {
  std::array<int, 2> there{};
  std::array<int, 2> back{};
  require(::pipe(there.data()) == 0 && ::pipe(back.data()) == 0, "pipe");
  char token = 0;
  const pid_t partner = ::fork();
  require(partner >= 0, "fork");
  ::close(partner == 0 ? there[1] : back[1]);
  if (partner == 0) {
    while (::read(there[0], &token, 1) == 1) require(::write(back[1], &token, 1) == 1, "write");
    ::_exit(0);
  }
  constexpr int round_trips = 500;
  const auto batch = [&] {
    for (int i = 0; i < round_trips; ++i) {
      require(::write(there[1], &token, 1) == 1 && ::read(back[0], &token, 1) == 1, "pipe");
    }
  };
  measure(seconds, {2 * round_trips, "ns", "switch"}, batch, [] {});
  ::close(there[1]);
  require_clean_exit(partner);
}

}  // namespace

void system_call(const std::string& operation, double seconds) {
  stay_on_one_core();
  if (operation == "null") {
    const pid_t parent = ::getppid();
    measure_each(seconds, {10'000, "ns", "call"},
                 [&] { require(::syscall(SYS_getppid) == parent, "getppid"); });
  } else if (operation == "page-fault") {
    fault_pages(seconds);
  } else if (operation == "context-switch") {
    switch_contexts(seconds);
  } else {
    throw std::invalid_argument("unknown operation " + operation);
  }
}

}  // namespace mitsuite::workloads
