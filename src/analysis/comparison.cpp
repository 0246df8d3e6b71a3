#include "analysis/comparison.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/activity.h"
#include "analysis/attribution.h"
#include "analysis/cautions.h"
#include "analysis/groups.h"
#include "analysis/normalize.h"
#include "analysis/sweeps.h"
#include "model/text.h"

namespace mitsuite {
namespace {

std::string why_no_score(const std::vector<const Sample*>& samples,
                         const std::string& configuration) {
  if (samples.empty()) return "it was not run under " + configuration;
  const auto errors = samples.front()->errors();
  if (samples.front()->score() || errors.empty())
    return fmt::format("under {} it has no usable score above zero", configuration);
  return fmt::format("it failed under {}: {}", configuration, errors.front());
}

class PairingBuilder {
 public:
  PairingBuilder(Comparison& comparison, Pairing& pairing)
      : comparison_(comparison),
        result_(*comparison.result),
        pairing_(pairing),
        side_of_visit_(result_.visits.size()) {
    for (const std::size_t visit : pairing.visits) side_of_visit_[visit] = &TestSides::samples;
    for (const std::size_t visit : pairing.baseline_visits)
      side_of_visit_[visit] = &TestSides::baseline_samples;
  }

  void run() {
    for (std::size_t test = 0; test < result_.tests.size(); ++test) add_test(test);
    for (const auto& [index, tests] : unused_) {
      const Visit& visit = result_.visits[index];
      const std::string round = visit.round > 0 ? fmt::format(" (round {})", visit.round) : "";
      comparison_.left_out.push_back(
          {pairing_.machine, visit.configuration, tests.size() == 1 ? tests.front() : "",
           fmt::format("visit {}{} is in no complete round with {} for {}", visit.id, round,
                       visit.configuration == comparison_.baseline ? pairing_.configuration
                                                                   : comparison_.baseline,
                       tests.size() == 1 ? "this test" : counted(tests.size(), "test"))});
    }
    pairing_.summarized_tests = primary_rows_.size();
    if (!primary_rows_.empty())
      pairing_.summary = summarize(result_, primary_sides_, primary_rows_);
  }

 private:
  void leave_out(std::size_t test, const std::string& reason) {
    comparison_.left_out.push_back(
        {pairing_.machine, pairing_.configuration, comparison_.test_names[test], reason});
  }

  void add_test(std::size_t index) {
    const Test& test = result_.tests[index];
    TestSides all{index};
    TestSides usable{index};
    for (const auto& sample : test.samples) {
      const auto side = side_of_visit_[sample.visit];
      if (side == nullptr) continue;
      (all.*side).push_back(&sample);
      if (is_usable(sample)) (usable.*side).push_back(&sample);
    }
    if (all.samples.empty() && all.baseline_samples.empty()) return;
    if (!test.has_scores())
      return leave_out(index, fmt::format("a {} has no score", test.heading.display_format));
    if (usable.baseline_samples.empty())
      return leave_out(index, why_no_score(all.baseline_samples, comparison_.baseline));
    if (usable.samples.empty())
      return leave_out(index, why_no_score(all.samples, pairing_.configuration));
    if (test.direction == Direction::none)
      return leave_out(index, "it does not say whether higher or lower is better");
    for (const auto* side : {&all.samples, &all.baseline_samples}) {
      for (const Sample* sample : *side) {
        if (is_usable(*sample)) continue;
        leave_out(index, "in one visit " +
                             why_no_score({sample}, result_.visits[sample->visit].configuration));
      }
    }
    std::vector<const Sample*> unused;
    Row& row = pairing_.rows.emplace_back(normalize_test(result_, usable, unused));
    row.activity = activity_in(result_, usable.baseline_samples);
    for (const Sample* sample : unused)
      unused_[sample->visit].push_back(comparison_.test_names[index]);
    comparison_.judged_rows += row.estimate.replicated() ? 1 : 0;
    if (test.primary) {
      primary_rows_.push_back(row);
      primary_sides_.push_back(std::move(usable));
    }
  }

  Comparison& comparison_;
  const Result& result_;
  Pairing& pairing_;
  std::vector<std::vector<const Sample*> TestSides::*> side_of_visit_;
  std::vector<TestSides> primary_sides_;
  std::vector<Row> primary_rows_;
  std::map<std::size_t, std::vector<std::string>> unused_;  // Test names by visit.
};

using VisitsByConfiguration = std::map<std::string, std::vector<std::size_t>>;

void compare_machine(Comparison& comparison, const std::string& machine,
                     const VisitsByConfiguration& visits) {
  const auto baseline = visits.find(comparison.baseline);
  for (const auto& [configuration, own] : visits) {
    if (std::ranges::all_of(
            own, [&](std::size_t visit) { return comparison.result->visits[visit].dropped; })) {
      comparison.left_out.push_back(
          {machine, configuration, "", "its switch changed no state, so it was dropped"});
    } else if (baseline == visits.end()) {
      comparison.left_out.push_back(
          {machine, configuration, "",
           fmt::format("the machine has no '{}' to compare with", comparison.baseline)});
    } else if (visits.size() == 1) {
      comparison.left_out.push_back(
          {machine, configuration, "", "the machine has only the baseline"});
    } else if (configuration != comparison.baseline) {
      Pairing pairing{machine, configuration, own, baseline->second};
      pairing.emulated = comparison.result->visits[own.front()].emulated ||
                         comparison.result->visits[baseline->second.front()].emulated;
      PairingBuilder(comparison, pairing).run();
      note_differences(*comparison.result, pairing);
      pairing.sweeps = find_sweeps(*comparison.result, pairing.rows);
      if (!pairing.rows.empty()) comparison.pairings.push_back(std::move(pairing));
    }
  }
}

}  // namespace

Comparison compare(const Result& result, const CompareOptions& options) {
  Comparison comparison{&result, options.baseline, distinct_names(result.tests)};
  if (comparison.baseline.empty())
    comparison.baseline = result.baseline.empty() ? "off" : result.baseline;
  std::map<std::string, VisitsByConfiguration> machines;
  for (std::size_t i = 0; i < result.visits.size(); ++i) {
    const Visit& visit = result.visits[i];
    if (options.machine.empty() || options.machine == visit.machine)
      machines[visit.machine][visit.configuration].push_back(i);
  }
  for (const auto& [machine, visits] : machines) {
    compare_machine(comparison, machine, visits);
    if (auto attribution = attribute_costs(result, machine))
      comparison.attributions.push_back(std::move(*attribution));
  }
  comparison.chance_verdicts = 0.05 * static_cast<double>(comparison.judged_rows);
  comparison.warnings = cautions(comparison);
  comparison.grouped_by = options.group_by;
  if (!options.group_by.empty()) group_machines(comparison);
  return comparison;
}

Threshold hold_against(const Comparison& comparison, double cost_percent) {
  const double limit = 1 - cost_percent / 100;
  // A machine that could not be compared has not been shown to lie below.
  bool all_below =
      !comparison.pairings.empty() &&
      std::ranges::all_of(comparison.result->visits, [&](const Visit& visit) {
        return std::ranges::count(comparison.pairings, visit.machine, &Pairing::machine) > 0;
      });
  for (const auto& pairing : comparison.pairings) {
    const auto interval = pairing.summary ? pairing.summary->interval : std::nullopt;
    if (interval && interval->high < limit) return Threshold::one_above;
    all_below = all_below && interval && interval->low > limit;
  }
  return all_below ? Threshold::all_below : Threshold::cannot_tell;
}

}  // namespace mitsuite
