#include "analysis/pairing.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/activity.h"
#include "analysis/differences.h"
#include "analysis/setup_checks.h"
#include "analysis/summary.h"
#include "analysis/surroundings.h"
#include "analysis/sweeps.h"
#include "analysis/trends.h"
#include "analysis/value_checks.h"
#include "analysis/worse_figure.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// `lead` starts the reason.
Finding why_no_score(const Samples& samples, const std::string& configuration,
                     const std::string& lead = {}) {
  if (samples.empty()) return {.type = &finding::not_measured, .values = {configuration}};
  const auto errors = samples.front()->errors();
  if (samples.front()->score() || errors.empty())
    return {.type = &finding::no_usable_score, .values = {configuration, lead}};
  return {.type = &finding::failed, .values = {configuration, lead, errors.front()}};
}

std::vector<std::size_t> tests_of_either(const SideSamples& first, const SideSamples& second) {
  std::vector<std::size_t> tests;
  std::vector<std::size_t> second_tests;
  tests.reserve(first.samples_by_test.size());
  second_tests.reserve(second.samples_by_test.size());
  for (const auto& entry : first.samples_by_test) tests.push_back(entry.first);
  for (const auto& entry : second.samples_by_test) second_tests.push_back(entry.first);
  std::vector<std::size_t> either;
  std::ranges::set_union(tests, second_tests, std::back_inserter(either));
  return either;
}

class PairingBuilder {
 public:
  PairingBuilder(Comparison& comparison, std::shared_ptr<const SideSamples> side,
                 std::shared_ptr<const SideSamples> baseline)
      : comparison_(comparison),
        result_(*comparison.result),
        side_(*side),
        baseline_(baseline ? *baseline : *side),
        surroundings_(result_) {
    const Visit& visit = result_.visits[side_.visits.front()];
    pairing_ = {.machine = visit.versioned_machine(),
                .configuration = side_.configuration,
                .baseline = baseline ? baseline_.configuration : "",
                .visits = side_.visits,
                .baseline_visits = baseline ? baseline_.visits : std::vector<std::size_t>(),
                .samples = std::move(side),
                .baseline_samples = std::move(baseline),
                .emulated = visit.emulated || result_.visits[baseline_.visits.front()].emulated,
                .summary_kind = summary_kind_of(result_, side_, baseline_)};
    std::map<std::size_t, std::string_view> dates;  // By run.
    for (const std::size_t index : side_.visits) {
      std::string_view& date = dates[result_.visits[index].run];
      date = std::max<std::string_view>(date, result_.visits[index].started);
    }
    for (const auto& [run, date] : dates) pairing_.runs.push_back(run);
    pairing_.measured = dates.rbegin()->second;
  }

  Pairing build() && {
    pairing_.limits = find_limits(result_, comparison_.served_jobs, side_, baseline_);
    for (const std::size_t test : tests_of_either(side_, baseline_)) add_test(test);
    leave_out_incomplete_rounds();
    pairing_.summarized_tests = std::ranges::count(pairing_.rows, true, &Row::summarized);
    if (!summarized_.empty()) pairing_.summary = summarize(result_, summarized_);
    allow_for_other_figures();
    pairing_.microbenchmarks.summarized_tests = microbenchmarks_.size();
    if (!microbenchmarks_.empty())
      pairing_.microbenchmarks.summary = summarize(result_, microbenchmarks_);
    if (pairing_.has_baseline()) {
      note_differences(result_, pairing_);
      pairing_.layout_check = check_layouts(result_, pairing_.limits, side_, baseline_);
      pairing_.sweeps = find_sweeps(result_, pairing_.rows);
    }
    add_obstacles();
    add_warnings();
    return std::move(pairing_);
  }

 private:
  void allow_for_other_figures() {
    if (!pairing_.summary || std::ranges::none_of(pairing_.limits, [](const JobLimit& one) {
          return one.other_cost.has_value();
        }))
      return;
    const auto add_data = [&](std::size_t test, RatioData& data) {
      data.after.push_back(normalize_test(result_, pairing_.sides_of(test)));
    };
    pairing_.summary =
        take_worse_figures(result_, summarized_figures(pairing_, &JobLimit::cost), add_data)
            .estimate;
  }

  // A line that is timed is itself the work, so it stands even if it keeps a core busy.
  static bool may_miss_the_cost(const JobLimit& limit, const Test& test) {
    if (limit.doubt == CostDoubt::no_request_count) return test.direction == Direction::higher;
    return limit.doubt && limit.doubt != CostDoubt::unequal_processors;
  }

  // Fills in whose finding it is.
  Finding& add_finding(Finding found) {
    found.machine = pairing_.machine;
    found.baseline = pairing_.baseline;
    found.visit = pairing_.visits.front();
    if (found.configuration.empty()) found.configuration = pairing_.configuration;
    return comparison_.findings.emplace_back(std::move(found));
  }

  void leave_out(std::size_t test, Finding reason) {
    reason.tests = {test};
    add_finding(std::move(reason));
  }

  void add_test(std::size_t index) {
    const Test& test = result_.tests[index];
    if (!test.has_scores())
      return leave_out(index,
                       {.type = &finding::not_a_score, .values = {test.heading.display_format}});
    // A figure that is only recorded, such as a share of errors, need not be on both sides.
    if (test.direction == Direction::none && !test.primary)
      return leave_out(index, {&finding::no_direction});
    const TestSides sides{.test = index,
                          .samples = usable_samples(side_.samples_of(index)),
                          .baseline_samples = usable_samples(baseline_.samples_of(index))};
    if (sides.samples.empty() || sides.baseline_samples.empty()) {
      auto& missing = test.kind == pairing_.summary_kind ? pairing_.missing_tests
                                                         : pairing_.microbenchmarks.missing_tests;
      if (test.primary) missing.push_back(index);
      const SideSamples& lacking = sides.baseline_samples.empty() ? baseline_ : side_;
      return leave_out(index, why_no_score(lacking.samples_of(index), lacking.configuration));
    }
    if (test.direction == Direction::none) return leave_out(index, {&finding::no_direction});
    leave_out_unusable_visits(index, side_);
    if (!pairing_.has_baseline()) {
      add_row({.test = index, .score = configuration_score(sides.samples).value_or(0)});
      return;
    }
    leave_out_unusable_visits(index, baseline_);
    add_cost(sides);
  }

  Row& add_row(Row row) {
    row.primary = gives_cost(result_, pairing_.limits, row.test);
    row.summarized = row.primary && result_.tests[row.test].kind == pairing_.summary_kind;
    row.counted_as = counted_as(pairing_.limits, row.test);
    row.activity =
        activity_in(result_, result_.tests[row.test], baseline_.samples_of(row.counted_as));
    row.job_cost = row.estimate;
    if (const JobLimit* limit = limit_of(pairing_.limits, row.test);
        limit != nullptr && row.primary) {
      if (limit->other_cost) row.job_cost.allow_for(*limit->other_cost);
      if (row.summarized && may_miss_the_cost(*limit, result_.tests[row.test]))
        doubtful_.tests.push_back(row.test);
    }
    return pairing_.rows.emplace_back(std::move(row));
  }

  void add_cost(const TestSides& sides) {
    NormalizedTest normalized = normalize_test(result_, sides);
    const Row& row = add_row(normalized.row);
    for (const Sample* sample : normalized.unused)
      unused_tests_by_visit_[sample->visit].push_back(sides.test);
    comparison_.judged_rows += row.estimate.replicated() ? 1 : 0;
    check_values(sides, row);
    surroundings_.add(sides);
    if (!row.primary) return;
    std::ranges::copy(find_wild_values(result_, sides, normalized),
                      std::back_inserter(wild_values_));
    if (!row.summarized) return microbenchmarks_.push_back(std::move(normalized));
    const std::size_t visits = sides.samples.size() + sides.baseline_samples.size();
    if (2 * normalized.unused.size() > visits) mostly_unpaired_.tests.push_back(sides.test);
    if (!row.estimate.replicated()) unreplicated_.tests.push_back(sides.test);
    summarized_.push_back(std::move(normalized));
  }

  void check_values(const TestSides& sides, const Row& row) {
    if (lacks_spread(sides, row.estimate)) no_spread_.tests.push_back(row.test);
    if (has_implausible_ratio(sides, row.estimate)) {
      if (implausible_.tests.empty()) implausible_.values = {row.baseline_score, row.score};
      implausible_.tests.push_back(row.test);
    }
    std::ranges::copy(find_different_work(result_, sides), std::back_inserter(test_warnings_));
  }

  void leave_out_unusable_visits(std::size_t test, const SideSamples& side) {
    for (const Sample* sample : side.samples_of(test)) {
      if (!is_usable(*sample))
        leave_out(test, why_no_score({sample}, side.configuration, "in one measurement "));
    }
  }

  void leave_out_incomplete_rounds() {
    for (const auto& [index, tests] : unused_tests_by_visit_) {
      const Visit& visit = result_.visits[index];
      const SideSamples& other = visit.configuration == baseline_.configuration ? side_ : baseline_;
      const bool is_one_test = tests.size() == 1;
      add_finding(
          {.type = &finding::incomplete_round,
           .tests = is_one_test ? tests : std::vector<std::size_t>(),
           .values = {visit.id + (visit.round > 0 ? fmt::format(" (round {})", visit.round) : ""),
                      other.configuration,
                      is_one_test ? "this test" : counted(tests.size(), "test")},
           .configuration = visit.configuration});
    }
  }

  void add_obstacles() {
    const auto add = [&](const Finding& found) {
      pairing_.obstacles.push_back(add_finding(found));
    };
    if (pairing_.emulated) add({&finding::emulated});
    if (!pairing_.missing_tests.empty() && pairing_.has_baseline())
      add({&finding::missing_tests, pairing_.missing_tests});
    if (pairing_.summarized_tests == 0) add({&finding::no_summary});
    if (!unreplicated_.tests.empty()) add(unreplicated_);
    if (!implausible_.tests.empty()) {
      // A test outside the summary gets the warning, and blocks nothing.
      Finding summarized = add_finding(implausible_);
      std::erase_if(summarized.tests,
                    [&](std::size_t test) { return !pairing_.row_of(test)->summarized; });
      if (!summarized.tests.empty()) pairing_.obstacles.push_back(summarized);
    }
    if (!doubtful_.tests.empty()) add(doubtful_);
    if (!mostly_unpaired_.tests.empty()) add(mostly_unpaired_);
  }

  void add_warnings() {
    const auto add_all = [&](const Findings& all) {
      for (const Finding& found : all) add_finding(found);
    };
    if (!pairing_.has_baseline()) {
      add_all(check_trials(result_, {&side_}));
    } else if (!pairing_.rows.empty()) {
      add_all(check_setup(result_, pairing_));
      add_all(check_trials(result_, {&baseline_, &side_}));
      add_all(surroundings_.warnings());
    }
    if (const auto tests = find_trends(pairing_.limits, side_, baseline_); !tests.empty())
      add_finding({finding::not_settled_for(result_.tests[tests.front()].is_users_own()), tests});
    if (!no_spread_.tests.empty()) add_finding(no_spread_);
    if (!wild_values_.empty()) add_finding(finding_for(result_, wild_values_));
    add_all(test_warnings_);
  }

  Comparison& comparison_;
  const Result& result_;
  const SideSamples& side_;
  const SideSamples& baseline_;  // The side itself, if it has none.
  SurroundingsCheck surroundings_;
  Pairing pairing_;
  std::vector<NormalizedTest> summarized_;
  std::vector<NormalizedTest> microbenchmarks_;
  std::vector<WildValue> wild_values_;
  std::map<std::size_t, std::vector<std::size_t>> unused_tests_by_visit_;
  Finding no_spread_{&finding::no_spread};
  Finding implausible_{&finding::implausible_ratio};
  Finding unreplicated_{&finding::no_interval};
  Finding doubtful_{&finding::not_the_servers};
  Finding mostly_unpaired_{&finding::mostly_unpaired};
  Findings test_warnings_;
};

}  // namespace

Pairing compare_sides(Comparison& comparison, std::shared_ptr<const SideSamples> side,
                      std::shared_ptr<const SideSamples> baseline) {
  return PairingBuilder(comparison, std::move(side), std::move(baseline)).build();
}

}  // namespace mitsuite
