#pragma once

#include "analysis/comparison.h"

// How a cost changed between two measurements, each held against its own baseline.
namespace mitsuite {

struct CostChange {
  Estimate before;
  Estimate after;
  Estimate change;  // After's `relative` over before's. Below 1, the protections cost more now.
  // The protected score, after over before; below 1 is slower. The two did not take turns, so it
  // has no interval. Absent on other hardware.
  std::optional<double> speed;

  // The interval of `change` as the difference of the costs, in percentage points.
  std::optional<Interval> points() const;
};

struct Change {
  struct TestChange {
    std::size_t test = 0;  // In Result::tests.
    CostChange cost;
    bool primary = true;  // These two as in Row.
    std::size_t counted_as = 0;
  };

  std::string machine;
  std::size_t before = 0;  // In Comparison::pairings.
  std::size_t after = 0;
  std::vector<TestChange> rows;
  std::optional<CostChange> summary;  // Over the primary tests that both have.
  std::size_t summarized_tests = 0;
  std::vector<std::size_t> only_before;  // Tests with a cost on one side alone.
  std::vector<std::size_t> only_after;
  std::vector<std::size_t> missing_tests;  // Primary tests that the summary lacks.
  std::vector<std::size_t> changed_work;   // Tests whose script or profile was edited meanwhile.
  bool states_known = false;
  std::vector<Difference> protections;        // Of the protected side; before's first.
  std::vector<Difference> other_differences;  // Kernel, microcode, tool versions and the like.
  std::vector<Difference> hardware;
};

// Works out changes between the pairings of a comparison that was made from `sets`.
class ChangeFinder {
 public:
  ChangeFinder(const Comparison& comparison, const SideSets& sets);

  Change between(std::size_t before, std::size_t after) const;

 private:
  TestSides sides_of(const Pairing& pairing, std::size_t test) const;

  const Comparison& comparison_;
  std::vector<const SideSamples*> side_of_visit_;
};

}  // namespace mitsuite
