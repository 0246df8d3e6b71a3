#include "analysis/trends.h"

#include <algorithm>
#include <cmath>

#include "analysis/estimate.h"

namespace mitsuite {
namespace {

// In one visit of several, noise alone can do that.
bool mostly_ran_out_of_warm_up(const Samples& samples) {
  const auto ran_out = [](const Sample* sample) {
    return std::ranges::any_of(sample->trials, [](const Outcome& trial) {
      return trial.counters.contains(unsettled_mark);
    });
  };
  return !samples.empty() && 2 * std::ranges::count_if(samples, ran_out) >= std::ssize(samples);
}

// Fits one slope to the logarithms of all visits' trials, each visit at a level of its own.
bool trials_trend(const Samples& samples) {
  double xx = 0;
  double xy = 0;
  double yy = 0;
  double freedom = -1;
  double steps = 0;
  for (const Sample* sample : samples) {
    std::vector<double> logs = sample->values();
    if (logs.size() < 2) continue;
    for (double& value : logs) value = std::log(value);
    const double mean = mean_of(logs);
    const auto last = static_cast<double>(logs.size() - 1);
    for (std::size_t i = 0; i < logs.size(); ++i) {
      const double x = static_cast<double>(i) - last / 2;
      xx += x * x;
      xy += x * (logs[i] - mean);
      yy += (logs[i] - mean) * (logs[i] - mean);
    }
    freedom += last;
    steps = std::max(steps, last);
  }
  if (xx == 0) return false;
  const double slope = std::abs(xy / xx);
  // From a visit's first trial to its last.
  constexpr double least_change = 0.05;
  constexpr double beyond_any_noise = 0.4;
  if (slope * steps >= beyond_any_noise) return true;
  if (slope * steps < least_change || freedom < 1) return false;
  const double error = std::sqrt(std::max(0.0, yy - xy * xy / xx) / freedom / xx);
  // A suite has a dozen such series, so at the usual level every other report would warn.
  constexpr double sureness = 0.9995;
  return slope > t_quantile(freedom, sureness) * error;
}

}  // namespace

std::vector<std::size_t> find_trends(const JobLimits& limits, const SideSamples& side,
                                     const SideSamples& baseline) {
  std::vector<std::size_t> found;
  for (const JobLimit& limit : limits) {
    const auto trends_on = [&](const SideSamples& one) {
      const auto trends = [&](std::size_t test) { return trials_trend(one.samples_of(test)); };
      return mostly_ran_out_of_warm_up(one.samples_of(limit.job.main_test)) ||
             std::ranges::any_of(limit.cost.leading, trends) ||
             std::ranges::any_of(limit.cost.other, trends);
    };
    if (trends_on(side) || trends_on(baseline)) found.push_back(limit.job.main_test);
  }
  return found;
}

bool service_trends(const Samples& samples) {
  const auto has_record = [](const Sample* sample) { return has_load_record(*sample); };
  return mostly_ran_out_of_warm_up(samples) ||
         (std::ranges::any_of(samples, has_record) && trials_trend(samples));
}

}  // namespace mitsuite
