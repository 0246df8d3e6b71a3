#pragma once

#include <ranges>

#include "analysis/change.h"
#include "analysis/figures.h"
#include "analysis/history.h"
#include "model/input.h"

namespace mitsuite {

// Did the speed or the cost change? A history in which each line has two runs: before, and after.
struct Diff : History {
  std::vector<std::string> sources;

  auto changes() const {
    return std::views::transform(
        lines, [](const Line& line) -> const Change& { return line.runs.back().change.value(); });
  }
  const Change& change(std::size_t line) const { return lines[line].runs.back().change.value(); }

  // The changes behind `overall`, in `lines`: those of "default", or else of the first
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
