#include "analysis/pairing.h"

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

namespace mitsuite {
namespace {

left_out::NoScore why_no_score(const Samples& samples, const std::string& configuration) {
  using Cause = left_out::NoScore::Cause;
  if (samples.empty()) return {.cause = Cause::not_measured, .configuration = configuration};
  const auto errors = samples.front()->errors();
  if (samples.front()->score() || errors.empty())
    return {.cause = Cause::not_positive, .configuration = configuration};
  return {.cause = Cause::failed, .configuration = configuration, .error = errors.front()};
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
        surroundings_(result_, side_.configuration) {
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
    for (const std::size_t index : side_.visits)
      pairing_.measured = std::max(pairing_.measured, result_.visits[index].started);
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

  void leave_out(std::size_t test, left_out::Reason reason) {
    comparison_.left_out.push_back({.machine = pairing_.machine,
                                    .configuration = pairing_.configuration,
                                    .test = test,
                                    .reason = std::move(reason),
                                    .visit = side_.visits.back()});
  }

  void add_test(std::size_t index) {
    const Test& test = result_.tests[index];
    if (!test.has_scores())
      return leave_out(index, left_out::NotAScore{test.heading.display_format});
    // A figure that is only recorded, such as a share of errors, need not be on both sides.
    if (test.direction == Direction::none && !test.primary)
      return leave_out(index, left_out::NoDirection{});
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
    if (test.direction == Direction::none) return leave_out(index, left_out::NoDirection{});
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
        pairing_.doubtful_tests.push_back(row.test);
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
    if (2 * normalized.unused.size() > visits) pairing_.mostly_unpaired_tests.push_back(sides.test);
    if (!row.estimate.replicated()) pairing_.unreplicated_tests.push_back(sides.test);
    summarized_.push_back(std::move(normalized));
  }

  void check_values(const TestSides& sides, const Row& row) {
    if (lacks_spread(sides, row.estimate)) no_spread_.push_back(row.test);
    if (has_implausible_ratio(sides, row.estimate)) {
      implausible_.push_back(
          {.test = row.test, .score = row.score, .baseline_score = row.baseline_score});
      if (row.summarized) pairing_.implausible_tests.push_back(row.test);
    }
    std::ranges::copy(find_different_work(result_, sides), std::back_inserter(test_warnings_));
  }

  void leave_out_unusable_visits(std::size_t test, const SideSamples& side) {
    for (const Sample* sample : side.samples_of(test)) {
      if (is_usable(*sample)) continue;
      left_out::NoScore reason = why_no_score({sample}, side.configuration);
      reason.in_one_visit = true;
      leave_out(test, reason);
    }
  }

  void leave_out_incomplete_rounds() {
    for (const auto& [visit, tests] : unused_tests_by_visit_) {
      const std::string& configuration = result_.visits[visit].configuration;
      const SideSamples& other = configuration == baseline_.configuration ? side_ : baseline_;
      comparison_.left_out.push_back(
          {.machine = pairing_.machine,
           .configuration = configuration,
           .test = tests.size() == 1 ? std::optional(tests.front()) : std::nullopt,
           .reason =
               left_out::IncompleteRound{
                   .visit = visit, .other_side = other.configuration, .tests = tests.size()},
           .visit = side_.visits.back()});
    }
  }

  void warn(WarningKind kind) {
    comparison_.warnings.push_back({.machine = pairing_.machine,
                                    .kind = std::move(kind),
                                    .baseline = pairing_.baseline,
                                    .visit = pairing_.visits.front()});
  }

  void add_warnings() {
    const std::string& configuration = pairing_.configuration;
    if (!pairing_.has_baseline()) {
      if (pairing_.emulated) warn(warning::Emulated{});
      for (const auto& kind : check_trials(result_, {&side_})) warn(kind);
    } else if (!pairing_.rows.empty()) {
      for (const auto& found :
           {check_setup(result_, pairing_), check_trials(result_, {&baseline_, &side_}),
            surroundings_.warnings()}) {
        for (const auto& kind : found) warn(kind);
      }
    }
    if (!pairing_.missing_tests.empty() && pairing_.has_baseline())
      warn(warning::MissingTests{.configuration = configuration, .tests = pairing_.missing_tests});
    if (!implausible_.empty())
      warn(warning::ImplausibleRatios{.configuration = configuration, .tests = implausible_});
    if (auto trending = find_trends(pairing_.limits, side_, baseline_)) warn(*trending);
    if (!no_spread_.empty())
      warn(warning::NoSpread{.configuration = configuration, .tests = no_spread_});
    if (!wild_values_.empty()) warn(warning::WildValues{wild_values_});
    for (const auto& kind : test_warnings_) warn(kind);
  }

  Comparison& comparison_;
  const Result& result_;
  const SideSamples& side_;
  const SideSamples& baseline_;  // The side itself, if it has none.
  SurroundingsCheck surroundings_;
  Pairing pairing_;
  std::vector<NormalizedTest> summarized_;
  std::vector<NormalizedTest> microbenchmarks_;
  std::vector<warning::WildValue> wild_values_;
  std::map<std::size_t, std::vector<std::size_t>> unused_tests_by_visit_;
  std::vector<std::size_t> no_spread_;
  std::vector<warning::ImplausibleRatios::Scores> implausible_;
  std::vector<WarningKind> test_warnings_;
};

}  // namespace

Pairing compare_sides(Comparison& comparison, std::shared_ptr<const SideSamples> side,
                      std::shared_ptr<const SideSamples> baseline) {
  return PairingBuilder(comparison, std::move(side), std::move(baseline)).build();
}

}  // namespace mitsuite
