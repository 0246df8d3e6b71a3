#pragma once

#include "analysis/change.h"
#include "model/input.h"

namespace mitsuite {

// Each machine's cost, run by run. It refers to the inputs from which it was made.
struct History {
  struct Run {
    std::size_t pairing = 0;  // In `costs`.
    Estimate cost;            // Its summary.
    std::string source;
    std::string kernel;
    std::string microcode;
    std::vector<Difference> update;  // The kernel or microcode that is new since the run before.
    std::optional<Change> change;    // From the run before.
  };
  // One machine in one configuration.
  struct Line {
    std::string machine;
    std::string configuration;
    bool emulated = false;
    std::vector<Run> runs;  // Oldest first. Undated ones keep the order of the inputs.
    std::optional<Change> first_to_last;
  };

  Comparison costs;
  std::vector<Line> lines;
};

// A run is a campaign. Visits outside rounds make one run for each day that has two sides.
History find_history(const SeparateInputs& inputs, const CompareOptions& options);

}  // namespace mitsuite
