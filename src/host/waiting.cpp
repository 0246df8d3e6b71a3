#include "host/waiting.h"

#include <poll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <cmath>
#include <csignal>

#include "host/files.h"
#include "model/errors.h"

namespace mitsuite {
namespace {

volatile std::sig_atomic_t interrupt_seen = 0;
volatile std::sig_atomic_t wake_descriptor = -1;
volatile std::sig_atomic_t continuations = 0;
volatile std::sig_atomic_t expected_parent = 0;
int interrupt_ignorers = 0;

extern "C" void on_signal(int number) {
  const int saved = errno;
  if (number == SIGCONT) {
    continuations = continuations + 1;
    if (expected_parent != 0 && ::getppid() != expected_parent) interrupt_seen = 1;
  } else if (number != SIGCHLD) {
    interrupt_seen = 1;
  }
  ::eventfd_write(wake_descriptor, 1);
  errno = saved;
}

void wake_on(int number) {
  if (wake_descriptor < 0) wake_descriptor = ::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  if (wake_descriptor < 0) fail_with_errno("create an event descriptor");
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  ::sigaction(number, &action, nullptr);
  sigset_t only{};
  ::sigemptyset(&only);
  ::sigaddset(&only, number);
  ::sigprocmask(SIG_UNBLOCK, &only, nullptr);
}

}  // namespace

void catch_interrupts() {
  wake_on(SIGINT);
  wake_on(SIGTERM);
  wake_on(SIGCONT);
  const bool under_nohup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
  if (!under_nohup) wake_on(SIGHUP);
  std::signal(SIGPIPE, SIG_IGN);
}

void catch_orphaning() {
  expected_parent = ::getppid();
  wake_on(SIGCONT);
}

int times_continued() { return continuations; }

double seconds_since_boot() {
  timespec now{};
  ::clock_gettime(CLOCK_BOOTTIME, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

void throw_if_interrupted() {
  if (interrupt_seen != 0 && interrupt_ignorers == 0) throw Interrupted();
}

HoldInterrupts::HoldInterrupts() : held_(interrupt_seen != 0) {
  if (held_) interrupt_seen = 0;
}

HoldInterrupts::~HoldInterrupts() {
  if (held_) interrupt_seen = 1;
}

IgnoreInterrupts::IgnoreInterrupts() { ++interrupt_ignorers; }

IgnoreInterrupts::~IgnoreInterrupts() { --interrupt_ignorers; }

void watch_children() { wake_on(SIGCHLD); }

void wait_for_activity(const std::vector<int>& descriptors, double seconds) {
  std::vector<pollfd> watched{{wake_descriptor, POLLIN, 0}};
  for (const int descriptor : descriptors) watched.push_back({descriptor, POLLIN, 0});
  constexpr double day = 86400;
  ::poll(watched.data(), watched.size(),
         static_cast<int>(std::ceil(std::clamp(seconds, 0.0, day) * 1000)));
  eventfd_t ignored = 0;
  ::eventfd_read(wake_descriptor, &ignored);
}

void sleep_unless_interrupted(double seconds) {
  const Deadline deadline(seconds);
  while (!deadline.passed()) {
    throw_if_interrupted();
    wait_for_activity({}, deadline.left());
  }
}

}  // namespace mitsuite
