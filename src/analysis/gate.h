#pragma once

#include "analysis/diff.h"
#include "analysis/history.h"

// The decisions behind --fail-above, --fail-each-above and --fail-slower.
namespace mitsuite {

// From best to worst.
enum class GateOutcome { passed, cannot_tell, failed };

// What is held against the threshold.
enum class GateKind { summary, each_test, change, speed };

// Why one machine, one of its configurations or one test passes or does not.
enum class GateFinding {
  below,              // Passes.
  above,              // Fails, whatever else is wrong. With all the others, the gate cannot tell.
  emulated,           // No machine pays what an emulator does.
  straddles,          // The interval includes the threshold.
  no_interval,        // It is unreplicated.
  no_summary,         // No primary test has both sides.
  missing_tests,      // The summary lacks a primary test.
  implausible_ratio,  // A unit or a separator may be hiding the cost.
  mostly_unpaired,    // Most of a test's visits are in no complete round, and so unused.
  not_the_servers,    // A figure may miss what a server pays; see CostDoubt.
  unpaired,           // The machine lacks the baseline, or has nothing else.
  input_left_out,     // A part of the input was not read.
  unmatched,          // Only one side of a diff has it.
  no_earlier_run,     // There is nothing to hold the latest run against.
  other_hardware,     // So the speeds cannot be compared.
};

GateOutcome outcome_of(GateFinding finding);

// It refers to the comparison from which it was made.
struct GateDecision {
  struct Item {
    std::string machine;
    const Pairing* pairing = nullptr;  // Null for an unpaired or unmatched machine.
    GateFinding finding = GateFinding::unpaired;
    std::optional<Interval> interval;
    std::vector<std::size_t> tests;  // Those that the finding is about, if it is not about all.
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
// `kind` is change or speed. The threshold of a change is a share of the speed that the protections
// left before.
GateDecision check_change(const Diff& diff, double cost_percent, GateKind kind = GateKind::change);
// The same for each machine's latest run, against the ones before it.
GateDecision check_latest_runs(const History& history, double cost_percent, GateKind kind);

}  // namespace mitsuite
