#pragma once

#include "analysis/history.h"

// The decisions behind --fail-above, --fail-each-above and --fail-slower.
namespace mitsuite {

// From best to worst.
enum class GateOutcome { passed, cannot_tell, failed };

// What is compared with the threshold.
enum class GateKind { summary, each_test, change, speed };

// It refers to the comparison from which it was made.
struct GateDecision {
  struct Item {
    std::string machine;
    const Pairing* pairing = nullptr;  // Null for an unpaired or unmatched machine.
    GateOutcome outcome = GateOutcome::cannot_tell;
    std::optional<Finding> obstacle;  // Else the interval has decided.
    std::optional<Interval> interval;
    std::vector<std::size_t> tests;  // Those that it is about, if it is not about all.
  };

  GateKind kind = GateKind::summary;
  double cost_percent = 0;
  GateOutcome outcome = GateOutcome::cannot_tell;  // The worst of the items'.
  std::vector<Item> items;
};

// These two pass over a version of a machine whose tests a later one has measured again.
GateDecision check_threshold(const Comparison& comparison, double cost_percent);
// An item for each primary test that does not pass, or one for a machine where all do.
GateDecision check_each_test(const Comparison& comparison, double cost_percent);
// Each line's latest run, against the ones before it. `kind` is change or speed. The threshold of a
// change is a share of the speed that the protections left before.
GateDecision check_latest_runs(const History& history, double cost_percent,
                               GateKind kind = GateKind::change);

}  // namespace mitsuite
