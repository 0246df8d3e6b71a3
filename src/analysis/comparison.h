#pragma once

#include <array>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "analysis/estimate.h"
#include "analysis/figures.h"
#include "analysis/finding_types.h"
#include "analysis/layout_check.h"
#include "analysis/limits.h"
#include "analysis/samples.h"
#include "model/enum_names.h"
#include "model/result.h"
#include "pooling/likeness.h"

namespace mitsuite {

// One test of one machine, in one configuration against the baseline.
struct Row {
  std::size_t test = 0;  // In Result::tests.
  double score = 0;
  double baseline_score = 0;
  Estimate estimate;
  Counters activity;           // Under the baseline; see activity_in().
  bool primary = true;         // See gives_cost().
  bool summarized = true;      // It is primary, and of its pairing's summary_kind.
  std::size_t counted_as = 0;  // See counted_as().
  Estimate job_cost;           // `estimate`, allowing for the other figure that stands in its job.
};

// What each switch costs on one machine: default against "all on but that one".
struct Attribution {
  struct Switch {
    LoneSwitch lone;
    std::vector<Difference> changes;  // From default to without it.
  };
  struct TestCosts {
    std::size_t test = 0;
    Estimate total;                                 // Default against off.
    std::vector<std::optional<Estimate>> switches;  // In step with Attribution::switches.
    std::optional<Estimate> unexplained;

    // A part's share of the total, on the logarithmic scale on which costs add up; none where the
    // total is in doubt.
    std::optional<double> share_of(const Estimate& part) const;
  };

  std::string machine;
  bool emulated = false;
  std::vector<Switch> switches;
  std::vector<TestCosts> tests;
};

// Rows that differ in one option, along which the cost can be drawn.
struct Sweep {
  struct Series {
    std::string name;                              // The other options that vary.
    std::vector<std::optional<std::size_t>> rows;  // In Pairing::rows; one for each value.
  };

  std::string title;
  std::string option;
  std::vector<std::string> values;
  std::vector<Series> series;
};

// The microbenchmarks of a machine that has applications too.
struct Microbenchmarks {
  std::optional<Estimate> summary;
  std::size_t summarized_tests = 0;
  std::vector<std::size_t> missing_tests;
};

// One machine in one configuration against the baseline. For `diff` and `history` it may have no
// baseline, and then has scores but no costs.
struct Pairing {
  std::string machine;  // With its version, if it has several.
  std::string configuration;
  std::string baseline;           // That of the comparison, or its like under another kernel.
  std::string measured;           // When its last visit started; empty if unknown.
  std::vector<std::size_t> runs;  // Of its side, in Result::runs; the latest last.
  // A later version or run of the machine stands for it in the answers.
  bool superseded = false;
  std::vector<std::size_t> visits;  // In Result::visits.
  std::vector<std::size_t> baseline_visits;
  std::shared_ptr<const SideSamples> samples;
  std::shared_ptr<const SideSamples> baseline_samples;
  bool emulated = false;
  std::vector<Row> rows;
  JobLimits limits;
  std::optional<LayoutCheck> layout_check;
  Microbenchmarks microbenchmarks;
  // Applications, if it has any. "Primary tests" below are those of this kind.
  WorkloadKind summary_kind = WorkloadKind::application;
  std::optional<Estimate> summary;  // Over the primary tests; absent if there are none.
  std::size_t summarized_tests = 0;
  std::vector<std::size_t> missing_tests;  // Primary tests that lack a score on one side or both.
  Findings obstacles;                      // What keeps it from passing a gate, the gravest first.
  bool attributed = false;  // An Attribution covers it, so it needs no section of its own.
  std::optional<Estimate> against_default;  // Its summary, where neither side is default.
  std::size_t default_visit = 0;            // Then one of default's, in Result::visits.
  std::vector<Sweep> sweeps;
  bool states_known = false;
  std::vector<Difference> switched;           // Protections: the baseline's first.
  std::vector<Difference> other_differences;  // Kernel, microcode, tool versions and the like.

  bool has_baseline() const { return baseline_samples != nullptr; }
  // The tests of its obstacle of that type.
  std::vector<std::size_t> tests_with(const FindingType& type) const;
  // Null if it has none for the test.
  const Row* row_of(std::size_t test) const;
  // What its summary covers: each job with a server by its main test, whichever figure leads.
  std::set<std::size_t> measured_work() const;
  // Its usable samples of a test.
  TestSides sides_of(std::size_t test) const;
};

enum class GroupKey { vendor, cpu, virtualization, all, kernel, tag };
constexpr auto enum_names(GroupKey /*unused*/) {
  return std::array{"vendor", "cpu", "virtual", "all", "kernel", "tag"};
}

// Several machines in one configuration, over the tests that all of them have.
struct Group {
  std::string name;
  std::string configuration;
  std::vector<std::string> machines;
  std::size_t tests = 0;
  double relative = 1;
  Interval range;  // The slowest and the fastest machine; no confidence interval.
  bool emulated = false;
};

// A group's figure for each test, which it has even if its machines share none.
struct GroupTests {
  std::string name;
  std::vector<TestFigure> tests;
};

// What the command has to add to a report.
struct Caption {
  std::string title;  // In place of the result's.
  std::vector<std::string> notes;
  std::string resumable_result;            // Its name, if `resume --rounds` can add to it.
  std::string full_report = "Add --all.";  // How to get more than the first screen.
};

// Finished values for the reports. It refers to the result from which it was made.
struct Comparison {
  const Result* result = nullptr;
  std::string baseline;
  std::vector<std::string> test_names;  // For each of Result::tests.
  std::vector<ServedJob> served_jobs;
  std::vector<Pairing> pairings;        // Those with at least one row.
  std::vector<Pairing> empty_pairings;  // Both sides were visited, but no test has both.
  std::vector<Attribution> attributions;
  std::optional<GroupKey> grouped_by;
  std::vector<Group> groups;
  std::vector<GroupTests> group_tests;
  std::vector<TestFigure> by_test;   // Each test over the machines that have it.
  std::optional<Overview> overview;  // Absent if no machine has a summary.
  std::optional<Capacity> capacity;  // With --hosts.
  Findings findings;
  std::vector<std::string> identifications;  // What foreign identifiers were taken to mean.
  Caption caption;
  std::size_t judged_rows = 0;  // Rows with a replicated verdict.
  double chance_verdicts = 0;   // How many of those chance alone would call slower or faster.
};

struct CompareOptions {
  std::string baseline;  // Empty: the stored one, else "off".
  std::string machine;   // Empty: all.
  std::optional<GroupKey> group_key;
  bool across_kernels = false;    // A side may be compared with the baseline of another kernel.
  bool takes_lone_sides = false;  // A side with no baseline gets a pairing too.

  bool takes(const Visit& visit) const { return machine.empty() || visit.machine == machine; }
};

Comparison compare(const Result& result, const CompareOptions& options = {});

// The first half of compare(), for sets of any making: pairings, and no figure over machines.
Comparison compare_sets(const Result& result, SideSets sets, const CompareOptions& options);

// Marks the other pairings as superseded, with their findings.
void supersede_all_but(Comparison& comparison,
                       const std::function<bool(const Pairing&)>& is_current);

// Orders two pairings of one machine by their latest runs.
bool was_measured_before(const Pairing& first, const Pairing& second);

}  // namespace mitsuite
