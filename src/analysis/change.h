#pragma once

#include "analysis/comparison.h"

// How the cost and the speed changed between two measurements.
namespace mitsuite {

// Each is compared with its own baseline.
struct CostChange {
  Estimate before;
  Estimate after;
  Estimate change;  // After's `relative` over before's. Below 1, the protections cost more now.

  // The interval of `change` as the difference of the costs, in percentage points.
  std::optional<Interval> points() const;
};

// An update can slow both sides and leave the cost alone, so a change is always these two facts.
struct Shift {
  std::optional<CostChange> cost;  // Absent without a baseline.
  // The protected side, after over before; below 1 is slower. Absent on other hardware or with
  // other pacing.
  std::optional<Estimate> speed;

  bool is_known() const { return cost || speed; }
  // The lower of the two ratios, by which shifts are ordered.
  double worst() const;
};

struct Change {
  struct TestChange {
    std::size_t test = 0;  // In Result::tests.
    Shift shift;
    bool primary = true;  // These three as in Row.
    bool summarized = true;
    std::size_t counted_as = 0;
    Shift job_shift;  // If it is summarized: by the worse of the figures of its job.
  };

  std::string machine;
  std::size_t before = 0;  // In Comparison::pairings.
  std::size_t after = 0;
  std::vector<TestChange> rows;
  WorkloadKind summary_kind = WorkloadKind::application;
  Shift summary;  // Over the primary tests of that kind that both have.
  std::size_t summarized_tests = 0;
  std::vector<std::size_t> only_before;  // Tests with a row on one side alone.
  std::vector<std::size_t> only_after;
  std::vector<std::size_t> missing_tests;  // Primary tests that the summary lacks.
  std::vector<std::size_t> changed_work;   // Tests whose work differs, in any part.
  bool has_new_build = false;
  bool states_known = false;
  std::vector<Difference> protections;        // Of the protected side; before's first.
  std::vector<Difference> other_differences;  // Kernel, microcode, tool versions and the like.
  std::vector<Difference> hardware;
  std::vector<Difference> pacing;  // With the size of the load.
};

// Between two of the comparison's pairings.
Change find_change(const Comparison& comparison, std::size_t before, std::size_t after);
// Fills in the shifts of its rows, which only a diff shows.
void find_shift_of_each_test(const Comparison& comparison, Change& change);

}  // namespace mitsuite
