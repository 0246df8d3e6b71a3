#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/change.h"
#include "analysis/timeline.h"
#include "model/input.h"

namespace mitsuite {

// Each machine's cost and speed, run by run. It refers to the inputs from which it was made.
struct History {
  // One run of one configuration. In a diff it may pool several.
  struct Entry {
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
    std::vector<Entry> runs;  // Oldest first.
    bool is_retired =
        false;  // It is no longer measured, so it answers nothing and no gate checks it.
  };

  Comparison costs;
  std::vector<Line> lines;

  const Pairing& pairing_of(const Entry& run) const { return costs.pairings[run.pairing]; }
};

History find_history(const SeparateInputs& inputs, const CompareOptions& options);

// The steps that a diff, which is a history of two runs, shares with it.

// The pairings of each run, or of each set of runs that `set_of` gives one name.
Comparison compare_runs(const SeparateInputs& inputs, const CompareOptions& options,
                        const std::function<std::string(const Visit&)>& set_of);
// `line_of` gives a pairing's line, without its runs; nothing leaves the pairing out.
std::vector<History::Line> gather_lines(
    const SeparateInputs& inputs, const Comparison& costs,
    const std::function<std::optional<History::Line>(const Pairing&)>& line_of);
// Fills in what changed from each run to the next, and adds the findings of the last change.
void find_changes(Comparison& costs, History::Line& line);

}  // namespace mitsuite
