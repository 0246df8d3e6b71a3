#include "analysis/change.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/differences.h"
#include "analysis/summary.h"
#include "analysis/value_checks.h"

namespace mitsuite {
namespace {

std::vector<std::size_t> tests_with_rows(const Pairing& pairing) {
  std::vector<std::size_t> tests(pairing.rows.size());
  std::ranges::transform(pairing.rows, tests.begin(), &Row::test);
  return tests;
}

void note_what_changed(const Result& result, const Pairing& before, const Pairing& after,
                       Change& change) {
  Pairing protected_sides{.visits = after.visits, .baseline_visits = before.visits};
  note_differences(result, protected_sides);
  change.states_known = protected_sides.states_known;
  change.protections = protected_sides.switched;
  change.other_differences = protected_sides.other_differences;
  change.hardware = machine_differences(result.visits[before.visits.front()],
                                        result.visits[after.visits.front()]);
}

std::vector<std::size_t> missing_from_summary(const Result& result, const Pairing& before,
                                              const Pairing& after, const Change& change) {
  std::set<std::size_t> missing;
  for (const auto* tests :
       {&before.missing_tests, &after.missing_tests, &change.only_before, &change.only_after}) {
    for (const std::size_t test : *tests) {
      if (result.tests[test].primary) missing.insert(test);
    }
  }
  return {missing.begin(), missing.end()};
}

// Before and after must use one figure. That is the server's time if either needs it, and the other
// can do with it.
JobLimits common_limits(const JobLimits& before, const JobLimits& after) {
  JobLimits common;
  for (const JobLimit& now : after) {
    const JobLimit* then = limit_of(before, now.job.main_test);
    if (then == nullptr) continue;
    const auto [needy, other] =
        now.figure == CostFigure::server_cpu ? std::pair(&now, then) : std::pair(then, &now);
    const bool can_follow =
        other->figure == needy->figure || other->figure == CostFigure::own_score;
    if (needy->figure == CostFigure::server_cpu && can_follow) common.push_back(*needy);
  }
  return common;
}

CostChange cost_change(const Result& result, const std::vector<NormalizedTest>& before,
                       const std::vector<NormalizedTest>& after, bool same_hardware) {
  CostChange cost{.before = summarize(result, before),
                  .after = summarize(result, after),
                  .change = summarize_change(result, before, after)};
  if (!same_hardware) return cost;
  std::vector<std::size_t> tests(after.size());
  std::ranges::transform(after, tests.begin(), [](const auto& one) { return one.row.test; });
  const std::vector<double> weights = profile_weights(result, tests);
  double log_speed = 0;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    const double sign = result.tests[tests[i]].direction == Direction::lower ? -1 : 1;
    log_speed += weights[i] * sign * std::log(after[i].row.score / before[i].row.score);
  }
  cost.speed = std::exp(log_speed);
  return cost;
}

}  // namespace

std::optional<Interval> CostChange::points() const {
  if (!change.interval) return std::nullopt;
  return Interval{.low = 100 * before.relative * (1 - change.interval->high),
                  .high = 100 * before.relative * (1 - change.interval->low)};
}

ChangeFinder::ChangeFinder(const Comparison& comparison, const SideSets& sets)
    : comparison_(comparison), side_of_visit_(comparison.result->visits.size()) {
  for (const auto& [name, sides] : sets) {
    for (const auto& [configuration, side] : sides) side_of_visit_[side.visits.front()] = &side;
  }
}

TestSides ChangeFinder::sides_of(const Pairing& pairing, std::size_t test) const {
  const SideSamples& side = *side_of_visit_[pairing.visits.front()];
  const SideSamples& baseline = *side_of_visit_[pairing.baseline_visits.front()];
  return {.test = test,
          .samples = usable_samples(side.samples_of(test)),
          .baseline_samples = usable_samples(baseline.samples_of(test))};
}

Change ChangeFinder::between(std::size_t before, std::size_t after) const {
  const Result& result = *comparison_.result;
  const Pairing& old_pairing = comparison_.pairings[before];
  const Pairing& new_pairing = comparison_.pairings[after];
  Change change{.machine = result.visits[new_pairing.visits.front()].machine,
                .before = before,
                .after = after};
  note_what_changed(result, old_pairing, new_pairing, change);
  const bool same_hardware = change.hardware.empty();

  const std::vector<std::size_t> old_tests = tests_with_rows(old_pairing);
  const std::vector<std::size_t> new_tests = tests_with_rows(new_pairing);
  std::vector<std::size_t> shared;
  std::ranges::set_intersection(old_tests, new_tests, std::back_inserter(shared));
  std::ranges::set_difference(old_tests, new_tests, std::back_inserter(change.only_before));
  std::ranges::set_difference(new_tests, old_tests, std::back_inserter(change.only_after));
  change.missing_tests = missing_from_summary(result, old_pairing, new_pairing, change);

  const JobLimits limits = common_limits(old_pairing.limits, new_pairing.limits);
  std::vector<NormalizedTest> old_primary;
  std::vector<NormalizedTest> new_primary;
  for (const std::size_t test : shared) {
    const TestSides old_sides = sides_of(old_pairing, test);
    const TestSides new_sides = sides_of(new_pairing, test);
    const NormalizedTest old_row = normalize_test(result, old_sides);
    const NormalizedTest new_row = normalize_test(result, new_sides);
    const bool primary = enters_summary(result, limits, test);
    change.rows.push_back({.test = test,
                           .cost = cost_change(result, {old_row}, {new_row}, same_hardware),
                           .primary = primary,
                           .counted_as = counted_as(limits, test)});
    const TestSides across{
        .test = test, .samples = new_sides.samples, .baseline_samples = old_sides.samples};
    if (!find_different_work(result, across).empty()) change.changed_work.push_back(test);
    if (!primary) continue;
    old_primary.push_back(old_row);
    new_primary.push_back(new_row);
  }
  change.summarized_tests = new_primary.size();
  if (!new_primary.empty())
    change.summary = cost_change(result, old_primary, new_primary, same_hardware);
  return change;
}

}  // namespace mitsuite
