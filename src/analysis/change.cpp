#include "analysis/change.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/differences.h"
#include "analysis/summary.h"
#include "analysis/value_checks.h"
#include "analysis/worse_figure.h"
#include "pooling/environment.h"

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
  const auto environment = [&](std::size_t run) -> const Environment& {
    return result.runs[run].environment;
  };
  change.hardware = environment_differences(environment(before.runs.back()),
                                            environment(after.runs.back()), {Aspect::hardware});
  // Either may pool several runs.
  for (const auto* runs : {&before.runs, &after.runs}) {
    for (std::size_t i = 0; i < runs->size() && change.pacing.empty(); ++i)
      change.pacing =
          environment_differences(environment((*runs)[i]), environment(after.runs.back()),
                                  {Aspect::load_size, Aspect::pacing});
  }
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

// Compares the figures that count in the later measurement with the same ones of the earlier.
class ShiftFinder {
 public:
  ShiftFinder(const Comparison& comparison, const Change& change)
      : result_(*comparison.result),
        before_(comparison.pairings[change.before]),
        after_(comparison.pairings[change.after]),
        compares_speeds_(change.hardware.empty() && change.pacing.empty()) {}

  Shift of_test(std::size_t test) const {
    const std::vector<Figures> alone = {{.leading = {test}}};
    return shift_of(cost_change(alone, /*as_measured=*/true), speed_change(alone));
  }

  Shift of_job(const JobLimit& limit) const {
    return shift_of(cost_change({limit.cost}), speed_change({limit.speed}));
  }

  Shift of_summary() const {
    return shift_of(cost_change(summarized_figures(after_, &JobLimit::cost)),
                    speed_change(summarized_figures(after_, &JobLimit::speed)));
  }

 private:
  WorseFigures cost_change(const std::vector<Figures>& jobs, bool as_measured = false) const {
    if (!before_.has_baseline() || !after_.has_baseline()) return {};
    return take_worse_figures(result_, jobs, [&](std::size_t test, RatioData& data) {
      if (before_.row_of(test) == nullptr) return;
      const std::size_t earlier = as_measured ? test : earlier_cost_for(before_, test);
      data.before.push_back(normalize_test(result_, before_.sides_of(earlier)));
      data.after.push_back(normalize_test(result_, after_.sides_of(test)));
    });
  }

  WorseFigures speed_change(const std::vector<Figures>& jobs) const {
    if (!compares_speeds_) return {};
    return take_worse_figures(result_, jobs, [&](std::size_t test, RatioData& data) {
      if (before_.row_of(test) == nullptr) return;
      data.before.push_back(normalize_speed(result_, test, before_.sides_of(test).samples));
      data.after.push_back(normalize_speed(result_, test, after_.sides_of(test).samples));
    });
  }

  Shift shift_of(const WorseFigures& cost, const WorseFigures& speed) const {
    Shift shift{.speed = speed.estimate};
    if (cost.estimate)
      shift.cost = {.before = summarize(result_, cost.data.before),
                    .after = summarize(result_, cost.data.after),
                    .change = *cost.estimate};
    return shift;
  }

  const Result& result_;
  const Pairing& before_;
  const Pairing& after_;
  bool compares_speeds_;
};

// As gives_cost(), but the other figure leads where the earlier measurement lacks the first.
bool leads_in_both(const Pairing& before, const Pairing& after, const Row& row) {
  const JobLimit* limit = limit_of(after.limits, row.test);
  if (limit == nullptr || !limit->is_counted || limit->cost.leading.empty() ||
      before.row_of(limit->cost.leading.front()) != nullptr)
    return row.primary;
  return std::ranges::count(limit->cost.other, row.test) > 0;
}

void note_changed_work(const Result& result, const TestSides& before, const TestSides& after,
                       Change& change) {
  const auto differences = find_different_work(
      result, {.test = after.test, .samples = after.samples, .baseline_samples = before.samples});
  if (!differences.empty()) change.changed_work.push_back(after.test);
  if (std::ranges::any_of(differences, [](const Finding& one) {
        return is_part_of_build(std::get<std::string>(one.values.back()));
      }))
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

  for (const std::size_t test : shared) {
    const Row& row = *new_pairing.row_of(test);
    const bool primary = leads_in_both(old_pairing, new_pairing, row);
    const bool summarized = primary && result.tests[test].kind == change.summary_kind;
    change.rows.push_back(
        {.test = test, .primary = primary, .summarized = summarized, .counted_as = row.counted_as});
    note_changed_work(result, old_pairing.sides_of(test), new_pairing.sides_of(test), change);
    change.summarized_tests += summarized ? 1 : 0;
  }
  if (change.summarized_tests > 0) change.summary = ShiftFinder(comparison, change).of_summary();
  return change;
}

void find_shift_of_each_test(const Comparison& comparison, Change& change) {
  const ShiftFinder shifts(comparison, change);
  for (Change::TestChange& row : change.rows) {
    row.shift = shifts.of_test(row.test);
    if (!row.summarized) continue;
    const JobLimit* limit = limit_of(comparison.pairings[change.after].limits, row.test);
    const bool stands_for_its_job = limit != nullptr && limit->cost.leading.size() == 1;
    row.job_shift = stands_for_its_job ? shifts.of_job(*limit) : row.shift;
  }
}

}  // namespace mitsuite
