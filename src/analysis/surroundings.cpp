#include "analysis/surroundings.h"

#include <algorithm>
#include <cmath>

#include "text/text.h"

namespace mitsuite {
namespace {

// Sums over the trials that have a counter.
struct CounterTotal {
  double value = 0;
  double trial_seconds = 0;
  int trials = 0;

  double share() const { return value / trial_seconds; }
};

CounterTotal total_of(const Samples& samples, const std::string& counter) {
  CounterTotal total;
  for (const Sample* sample : samples) {
    for (const auto& trial : sample->trials) {
      const auto found = trial.counters.find(counter);
      if (found == trial.counters.end() || trial.seconds <= 0) continue;
      total.value += found->second;
      total.trial_seconds += trial.seconds;
      ++total.trials;
    }
  }
  return total;
}

double share_in_turns(const Samples& samples) {
  double trials = 0;
  for (const Sample* sample : samples) trials += static_cast<double>(sample->trials.size());
  return total_of(samples, turn_count).trials / trials;
}

}  // namespace

SurroundingsCheck::SurroundingsCheck(const Result& result, const std::string& configuration)
    : result_(result),
      unequal_load_{.configuration = configuration},
      unequal_turns_{.configuration = configuration} {}

void SurroundingsCheck::add(const TestSides& sides) {
  check_load(sides);
  check_turns(sides);
  check_launch(sides);
  check_operations(sides);
}

void SurroundingsCheck::check_load(const TestSides& sides) {
  const CounterTotal own = total_of(sides.samples, foreign_cpu_seconds);
  const CounterTotal baseline = total_of(sides.baseline_samples, foreign_cpu_seconds);
  // The kernel counts in ticks of 10 ms, so less than this says nothing.
  constexpr double least_seconds = 0.15;
  if (own.trials == 0 || baseline.trials == 0) return;
  if (std::max(own.value, baseline.value) < least_seconds) return;
  const Visit& visit = result_.visits[sides.samples.front()->visit];
  const double cores = to_number(visit.fact(fact::cores)).value_or(1);
  const double tolerated_load = std::max(0.15, 0.02 * cores);
  const double difference = std::abs(own.share() - baseline.share());
  if (difference < tolerated_load) return;
  unequal_load_.tests.push_back(sides.test);
  if (difference > std::abs(unequal_load_.load - unequal_load_.baseline_load)) {
    unequal_load_.load = own.share();
    unequal_load_.baseline_load = baseline.share();
  }
}

void SurroundingsCheck::check_turns(const TestSides& sides) {
  // Turns lower a score by a tenth or so. This much difference then moves a ratio by half a
  // percent.
  constexpr double tolerated_difference = 0.05;
  const double difference = share_in_turns(sides.samples) - share_in_turns(sides.baseline_samples);
  if (std::abs(difference) > tolerated_difference) unequal_turns_.tests.push_back(sides.test);
  if (total_of(sides.samples, discarded_trials).value > 0)
    discarded_turns_.tests.push_back(sides.test);
}

void SurroundingsCheck::check_launch(const TestSides& sides) {
  constexpr double tolerated_share = 0.05;
  double longest = 0;
  for (const Samples* side : {&sides.samples, &sides.baseline_samples}) {
    const CounterTotal launch = total_of(*side, launch_seconds);
    if (launch.trials == 0 || launch.share() < tolerated_share) continue;
    longest = std::max(longest, launch.value / launch.trials);
  }
  if (longest <= 0) return;
  short_commands_.tests.push_back(sides.test);
  short_commands_.launch_seconds = std::max(short_commands_.launch_seconds, longest);
}

void SurroundingsCheck::check_operations(const TestSides& sides) {
  const auto has_few = [](const Samples& samples) {
    const CounterTotal operations = total_of(samples, operation_count);
    return operations.value < warning::FewOperations::enough * operations.trials;
  };
  if (has_few(sides.samples) || has_few(sides.baseline_samples)) {
    few_operations_.tests.push_back(sides.test);
  }
}

std::vector<WarningKind> SurroundingsCheck::warnings() const {
  std::vector<WarningKind> found;
  if (!unequal_load_.tests.empty()) found.emplace_back(unequal_load_);
  if (!unequal_turns_.tests.empty()) found.emplace_back(unequal_turns_);
  if (!discarded_turns_.tests.empty()) found.emplace_back(discarded_turns_);
  if (!short_commands_.tests.empty()) found.emplace_back(short_commands_);
  if (!few_operations_.tests.empty()) found.emplace_back(few_operations_);
  return found;
}

}  // namespace mitsuite
