#pragma once

#include "analysis/timeline.h"
#include "model/input.h"

namespace mitsuite {

// Each machine's cost and speed, run by run. It refers to the inputs from which it was made.
struct History {
  struct Run {
    std::size_t pairing = 0;  // In `costs`.
    std::string source;
    std::string kernel;
    std::string microcode;
    std::vector<Difference> update;  // The kernel or microcode that is new since the run before.
    std::optional<Change> change;    // From the run before.
    // Those that failed, and those that recent runs have and it has not.
    std::vector<std::size_t> missing_tests;
    Standing cost;
    Standing speed;

    Shift against_earlier() const;
    Shift lasting_change() const;  // The one that began with it.
    bool stands_out() const { return cost.stands_out || speed.stands_out; }
    bool has_new_build() const { return change && change->has_new_build; }
  };
  // One machine in one configuration.
  struct Line {
    std::string machine;
    std::string configuration;
    bool emulated = false;
    std::vector<Run> runs;  // Oldest first. Undated ones keep the order of the inputs.
  };

  // Its pairings include the runs in which all failed. Its unpaired machines are those whose latest
  // run has nothing to compare.
  Comparison costs;
  std::vector<Line> lines;

  const Pairing& pairing_of(const Run& run) const { return costs.pairings[run.pairing]; }
};

// A run is a campaign. Visits outside rounds make one run for each day that has two sides, or for
// each day where a machine has only one.
History find_history(const SeparateInputs& inputs, const CompareOptions& options);

}  // namespace mitsuite
