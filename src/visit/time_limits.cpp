#include "visit/time_limits.h"

#include <algorithm>

#include "runners/support.h"

namespace mitsuite {

TimeLimits time_limits(const Job& job, const Needs& needs, double timeout, bool emulated) {
  constexpr double minute = 60;
  constexpr double hour = 3600;
  const double disk_mebibytes = static_cast<double>(needs.disk_bytes) / mebibyte;
  const double memory_mebibytes = static_cast<double>(needs.memory_bytes) / mebibyte;
  const double slowness = emulated ? 10 : 1;
  const auto timeout_or = [&](double derived) { return timeout > 0 ? timeout : derived; };

  TimeLimits limits{.slowness = slowness};
  const double usual = job.expected_seconds > 0 ? job.expected_seconds : job.probed_seconds;
  limits.trial = timeout_or(slowness * (usual > 0 ? 20 + 10 * usual : hour));
  // A database may fill its memory before it answers, and read all its data before the first trial.
  const double usual_readiness = 30 + memory_mebibytes / 100;
  const double asked_for = needs.readiness_seconds;
  limits.readiness = timeout_or(slowness * (asked_for > 0 ? asked_for : usual_readiness));
  const double usual_start = minute + disk_mebibytes / 20;
  limits.start = timeout_or(std::max(slowness * (usual_start + asked_for), limits.trial));
  limits.stop = std::max(slowness * minute, limits.trial);
  limits.preparation = timeout_or(30 * minute + disk_mebibytes);
  return limits;
}

}  // namespace mitsuite
