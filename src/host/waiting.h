#pragma once

#include <chrono>
#include <vector>

#include "host/own_time.h"

// Waiting without polling. Signals only set a flag and wake the waiter, so that clean-up runs as
// ordinary code.
namespace mitsuite {

using namespace std::chrono_literals;

class Stopwatch {
 public:
  double seconds() const { return own_seconds() - start_; }

 private:
  double start_ = own_seconds();
};

class Deadline {
 public:
  explicit Deadline(double seconds) : allowed_(seconds) {}
  double allowed() const { return allowed_; }
  double left() const { return allowed_ - watch_.seconds(); }
  bool passed() const { return left() <= 0; }

 private:
  double allowed_;
  Stopwatch watch_;
};

// From now on SIGINT, SIGTERM and SIGHUP ask for an orderly stop, and a closed pipe is a write
// error.
void catch_interrupts();
void throw_if_interrupted();

// From now on, a SIGCONT that finds our parent gone is an interrupt. See Launch::orphan_signal.
void catch_orphaning();

// How often this process has been continued after a stop, as by `fg` after Ctrl-Z. It counts from
// catch_interrupts().
int times_continued();

// Unlike a Stopwatch, this also counts the time for which the machine was asleep.
double seconds_since_boot();

// While one lives, an interrupt that has already come is held back, so that tidying can run
// programs.
class HoldInterrupts {
 public:
  HoldInterrupts();
  HoldInterrupts(const HoldInterrupts&) = delete;
  HoldInterrupts& operator=(const HoldInterrupts&) = delete;
  ~HoldInterrupts();

 private:
  bool held_;
};

// While one lives, no interrupt is thrown at all, not even one that comes meanwhile.
class IgnoreInterrupts {
 public:
  IgnoreInterrupts();
  IgnoreInterrupts(const IgnoreInterrupts&) = delete;
  IgnoreInterrupts& operator=(const IgnoreInterrupts&) = delete;
  ~IgnoreInterrupts();
};

// Makes a change in any child end wait_for_activity. Call it before the first fork.
void watch_children();

// Returns when a descriptor is readable, a child changes, an interrupt comes or the time is up.
void wait_for_activity(const std::vector<int>& descriptors, double seconds);

// Throws Interrupted as soon as an interrupt comes.
void sleep_unless_interrupted(double seconds);

}  // namespace mitsuite
