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
      if (result.tests[test].primary && result.tests[test].kind == change.summary_kind)
        missing.insert(test);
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
    common.push_back(needy->figure == CostFigure::server_cpu && can_follow ? *needy : *other);
  }
  return common;
}

// The same tests, before and after. A list is empty where its figure cannot be had.
struct ShiftData {
  std::vector<NormalizedTest> old_costs, new_costs, old_speeds, new_speeds;

  void append(const ShiftData& more) {
    for (const auto list : {&ShiftData::old_costs, &ShiftData::new_costs, &ShiftData::old_speeds,
                            &ShiftData::new_speeds})
      std::ranges::copy(more.*list, std::back_inserter(this->*list));
  }
};

Shift shift_of(const Result& result, const ShiftData& data) {
  Shift shift;
  if (!data.new_costs.empty()) {
    shift.cost = {.before = summarize(result, data.old_costs),
                  .after = summarize(result, data.new_costs),
                  .change = summarize_change(result, data.old_costs, data.new_costs)};
  }
  if (!data.new_speeds.empty())
    shift.speed = summarize_change(result, data.old_speeds, data.new_speeds);
  return shift;
}

ShiftData shift_data(const Result& result, const TestSides& before, const TestSides& after,
                     bool same_hardware) {
  ShiftData data;
  if (!before.baseline_samples.empty() && !after.baseline_samples.empty()) {
    data.old_costs = {normalize_test(result, before)};
    data.new_costs = {normalize_test(result, after)};
  }
  if (same_hardware) {
    data.old_speeds = {normalize_speed(result, before.test, before.samples)};
    data.new_speeds = {normalize_speed(result, after.test, after.samples)};
  }
  return data;
}

void note_changed_work(const Result& result, const TestSides& before, const TestSides& after,
                       Change& change) {
  const auto differences = find_different_work(
      result, {.test = after.test, .samples = after.samples, .baseline_samples = before.samples});
  if (!differences.empty()) change.changed_work.push_back(after.test);
  if (std::ranges::any_of(differences, is_part_of_build, &warning::DifferentWork::part))
    change.has_new_build = true;
}

}  // namespace

std::optional<Interval> CostChange::points() const {
  if (!change.interval) return std::nullopt;
  return Interval{.low = 100 * before.relative * (1 - change.interval->high),
                  .high = 100 * before.relative * (1 - change.interval->low)};
}

double Shift::worst() const {
  return std::min(cost ? cost->change.relative : HUGE_VAL, speed ? speed->relative : HUGE_VAL);
}

Change find_change(const Comparison& comparison, std::size_t before, std::size_t after) {
  const Result& result = *comparison.result;
  const Pairing& old_pairing = comparison.pairings[before];
  const Pairing& new_pairing = comparison.pairings[after];
  const bool are_alike = old_pairing.summary_kind == new_pairing.summary_kind;
  Change change{.machine = result.visits[new_pairing.visits.front()].machine,
                .before = before,
                .after = after,
                .summary_kind = are_alike ? new_pairing.summary_kind : WorkloadKind::application};
  note_what_changed(result, old_pairing, new_pairing, change);

  const std::vector<std::size_t> old_tests = tests_with_rows(old_pairing);
  const std::vector<std::size_t> new_tests = tests_with_rows(new_pairing);
  std::vector<std::size_t> shared;
  std::ranges::set_intersection(old_tests, new_tests, std::back_inserter(shared));
  std::ranges::set_difference(old_tests, new_tests, std::back_inserter(change.only_before));
  std::ranges::set_difference(new_tests, old_tests, std::back_inserter(change.only_after));
  change.missing_tests = missing_from_summary(result, old_pairing, new_pairing, change);

  const JobLimits limits = common_limits(old_pairing.limits, new_pairing.limits);
  ShiftData summarized;
  for (const std::size_t test : shared) {
    const TestSides old_sides = old_pairing.sides_of(test);
    const TestSides new_sides = new_pairing.sides_of(test);
    const ShiftData data = shift_data(result, old_sides, new_sides, change.hardware.empty());
    const bool primary = gives_cost(result, limits, test);
    change.rows.push_back({.test = test,
                           .shift = shift_of(result, data),
                           .primary = primary,
                           .summarized = primary && result.tests[test].kind == change.summary_kind,
                           .counted_as = counted_as(limits, test)});
    note_changed_work(result, old_sides, new_sides, change);
    if (!change.rows.back().summarized) continue;
    summarized.append(data);
    ++change.summarized_tests;
  }
  change.summary = shift_of(result, summarized);
  return change;
}

}  // namespace mitsuite
