#pragma once

#include "analysis/change.h"
#include "analysis/figures.h"
#include "model/input.h"

namespace mitsuite {

// Did the cost change? It refers to the inputs from which it was made.
struct Diff {
  std::vector<std::string> sources;
  Comparison costs;  // Of both inputs. It also holds the diff's warnings, and what it left out.
  std::vector<Change> changes;
  std::vector<std::string> unmatched_machines;  // These have a cost on one side alone.

  // Over the machines, for "default" or else the first configuration.
  struct Average {
    std::optional<std::size_t> test;  // None for the summary.
    CostChange cost;
    FleetFigure change;
  };
  std::optional<Average> overall;
  std::vector<Average> tests;  // The primary ones, the largest rise first.
};

// With two inputs, the second against the first. With one, each machine's latest kernel and
// microcode against the ones before.
Diff find_diff(const SeparateInputs& inputs, const CompareOptions& options);

}  // namespace mitsuite
