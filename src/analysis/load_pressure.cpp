#include "analysis/load_pressure.h"

#include <algorithm>

namespace mitsuite {
namespace {

std::optional<Pressure> pressure_on_side(const Samples& samples) {
  // A rate then shows at least nine tenths of a loss.
  constexpr double full_share = 0.9;
  double shares = 0;
  int trials = 0;
  for (const Sample* sample : samples) {
    for (const Outcome& trial : sample->trials) {
      if (trial.counters.contains(waiting_unknown_mark)) return Pressure::unclear;
      if (!trial.counters.contains(waiting_share)) continue;
      shares += trial.counters.at(waiting_share);
      ++trials;
    }
  }
  if (trials == 0) return std::nullopt;
  if (shares / trials < least_waiting_share) return Pressure::mostly_idle;
  return shares / trials < full_share ? Pressure::unclear : Pressure::kept_waiting;
}

}  // namespace

bool has_pressure_record(const Sample& sample) {
  return std::ranges::any_of(sample.trials, [](const Outcome& trial) {
    return trial.counters.contains(waiting_share) || trial.counters.contains(waiting_unknown_mark);
  });
}

std::optional<Pressure> find_pressure(const Samples& samples, const Samples& baseline_samples) {
  const auto own = pressure_on_side(samples);
  const auto baseline = pressure_on_side(baseline_samples);
  return own && baseline ? std::min(own, baseline) : std::max(own, baseline);
}

}  // namespace mitsuite
