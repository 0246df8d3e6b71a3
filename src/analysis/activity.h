#pragma once

#include "analysis/comparison.h"

namespace mitsuite {

// What the machine did during these trials: "system_calls", "context_switches", "page_faults" and
// "interrupts" for each second and core; "user_share", "system_share" and "steal_share" of the
// processors' time. Empty where nothing was recorded.
Counters activity_in(const Result& result, const Test& test,
                     const std::vector<const Sample*>& samples);

// How a pairing's costs go with the system calls that --explain counted.
struct SystemCallFinding {
  const Row* busiest = nullptr;  // The primary tests with the most calls, and with the fewest.
  const Row* calmest = nullptr;
  std::size_t tests = 0;
  // Whether the test with more calls also pays more, in three of four pairs of tests or over.
  bool costs_follow_calls = false;
  // By how much each call of the busiest would be longer if calls were its whole cost. Absent
  // unless it is slower.
  std::optional<double> seconds_per_call;
};

// Nothing if no calls were counted.
std::optional<SystemCallFinding> explain_by_system_calls(const Pairing& pairing);

}  // namespace mitsuite
