#pragma once

#include "analysis/change.h"
#include "analysis/figures.h"
#include "model/input.h"

namespace mitsuite {

// Did the speed or the cost change? It refers to the inputs from which it was made.
struct Diff {
  std::vector<std::string> sources;
  Comparison costs;  // Of both inputs. It also holds the diff's warnings, and what it left out.
  std::vector<Change> changes;

  // The changes behind `overall`, in `changes`: those of "default", or else of the first
  // configuration.
  std::vector<std::size_t> leading;
  Shift overall;  // Over their machines.
  struct TestShift {
    std::size_t test = 0;
    Shift shift;
  };
  std::vector<TestShift> tests;  // The same for each test of the summaries, the worst first.
};

// With two inputs, the second against the first. With one, each machine's latest version
// against the one before.
Diff find_diff(const SeparateInputs& inputs, const CompareOptions& options);

}  // namespace mitsuite
