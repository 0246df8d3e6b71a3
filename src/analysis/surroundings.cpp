#include "analysis/surroundings.h"

#include <fmt/format.h>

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
      if (!trial.counters.contains(counter) || trial.seconds <= 0) continue;
      total.value += trial.counters.at(counter);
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
  if (difference <= greatest_load_difference_) return;
  greatest_load_difference_ = difference;
  unequal_load_.values = {fmt::format("{:.1f}", baseline.share()),
                          fmt::format("{:.1f}", own.share())};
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
  longest_launch_ = std::max(longest_launch_, longest);
  short_commands_.values = {plain_number(1000 * longest_launch_, 2)};
}

void SurroundingsCheck::check_operations(const TestSides& sides) {
  constexpr int enough = 100;
  const auto has_few = [](const Samples& samples) {
    const CounterTotal operations = total_of(samples, operation_count);
    return operations.value < enough * operations.trials;
  };
  if (has_few(sides.samples) || has_few(sides.baseline_samples)) {
    few_operations_.tests.push_back(sides.test);
    few_operations_.values = {std::to_string(enough)};
  }
}

Findings SurroundingsCheck::warnings() const {
  Findings found = {unequal_load_, unequal_turns_, discarded_turns_, short_commands_,
                    few_operations_};
  std::erase_if(found, [](const Finding& one) { return one.tests.empty(); });
  return found;
}

}  // namespace mitsuite
