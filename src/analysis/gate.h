#pragma once

#include "analysis/comparison.h"

// The decision behind --fail-above.
namespace mitsuite {

// From best to worst.
enum class GateOutcome { passed, cannot_tell, failed };

// Why one machine, or one of its configurations, passes or does not.
enum class GateFinding {
  below,              // Passes.
  above,              // Fails, whatever else is wrong. With all the others, the gate cannot tell.
  straddles,          // The interval includes the threshold.
  no_interval,        // The summary is unreplicated.
  no_summary,         // No primary test has both sides.
  missing_tests,      // The summary lacks a primary test.
  implausible_ratio,  // A unit or a separator may be hiding the cost.
  mostly_unpaired,    // Most of a test's visits are in no complete round, and so unused.
  unpaired,           // The machine lacks the baseline, or has nothing else.
};

GateOutcome outcome_of(GateFinding finding);

// It refers to the comparison from which it was made.
struct GateDecision {
  struct Item {
    std::string machine;
    const Pairing* pairing = nullptr;  // Null for an unpaired machine.
    GateFinding finding = GateFinding::unpaired;
  };

  double cost_percent = 0;
  GateOutcome outcome = GateOutcome::cannot_tell;  // The worst of the items'.
  std::vector<Item> items;
};

GateDecision check_threshold(const Comparison& comparison, double cost_percent);

}  // namespace mitsuite
