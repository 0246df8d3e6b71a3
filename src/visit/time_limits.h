#pragma once

#include "runners/runner.h"

namespace mitsuite {

// How long each part of a job may take before it counts as hung, in seconds.
struct TimeLimits {
  double trial = 0;
  double start = 0;      // Servers, --setup and the checks before the first trial.
  double readiness = 0;  // From a server's start to its first answer.
  double stop = 0;
  double preparation = 0;
  double slowness = 1;  // By how much emulation stretches every wait.
};

// `timeout` is --timeout, or 0 if none was given.
TimeLimits time_limits(const Job& job, const Needs& needs, double timeout, bool emulated);

}  // namespace mitsuite
