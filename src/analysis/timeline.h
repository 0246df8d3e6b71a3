#pragma once

#include "analysis/change.h"
#include "analysis/normalize.h"

// Holds each run of a series against the ones before it. Two nights differ by more than the rounds
// of one night show, so the interval allows for the spread between the runs.
namespace mitsuite {

// So many runs in a row that depart in the same direction make a lasting change.
inline constexpr std::size_t runs_for_a_lasting_change = 3;

// The costs or the speeds of one run.
struct RunFigures {
  std::map<std::size_t, NormalizedTest> tests;
  std::vector<Figures> jobs;  // The keys of those that it is judged by.
  std::size_t series = 0;     // It is compared only with the runs of its series.
};

struct Standing {
  std::optional<CostChange> against_earlier;  // `before` is their mean.
  std::size_t earlier_runs = 0;
  bool knows_spread = false;  // There were enough of them to show the spread between runs.
  bool stands_out = false;    // It departs far, and is no part of a lasting change.
  std::optional<CostChange> lasting_change;  // The one that began with this run.
  std::optional<Estimate> since_first;  // Against the first run, from the noise within the two.
};

// A run is judged once by its jobs' leading figures and once by their other ones, and the worse
// counts. Oldest first. A run's figure depends only on those before it, as on the night that it was
// made.
std::vector<Standing> follow_runs(const Result& result, const std::vector<RunFigures>& runs);

}  // namespace mitsuite
