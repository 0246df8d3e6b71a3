#pragma once

#include <set>

#include "analysis/limits.h"

// Runs under one name are pooled while they agree. Where they disagree beyond their noise, a mean
// would describe none of them, so the figures rest on the latest.
namespace mitsuite {

// The runs before the last change of cost.
struct EarlierRuns {
  std::set<std::size_t> runs;           // In Result::runs.
  std::set<std::string> repeated_jobs;  // Those that the later runs have, by Test::job_key().
  std::size_t later_runs = 0;
};

// Nothing if all runs agree.
std::optional<EarlierRuns> find_earlier_runs(const Result& result,
                                             const std::vector<ServedJob>& served_jobs,
                                             const SideSamples& side, const SideSamples& baseline);

// A job that was not repeated keeps its earlier samples.
SideSamples without_runs(const Result& result, const SideSamples& side, const EarlierRuns& earlier);

}  // namespace mitsuite
