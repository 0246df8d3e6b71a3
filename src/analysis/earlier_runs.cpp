#include "analysis/earlier_runs.h"

#include <algorithm>
#include <cmath>

#include "analysis/summary.h"

namespace mitsuite {
namespace {

// Oldest first.
std::vector<std::size_t> runs_with_rounds(const Result& result, const SideSamples& side) {
  std::set<std::size_t> runs;
  for (const std::size_t index : side.visits) {
    if (result.visits[index].round > 0) runs.insert(result.visits[index].run);
  }
  return {runs.begin(), runs.end()};
}

// The log ratios of each run's rounds.
using RoundsByRun = std::vector<std::vector<double>>;

// One for each test of the summary. Several tests get a further one for their mean, in which a
// small change of them all shows.
std::vector<RoundsByRun> series_by_run(const Result& result, const JobLimits& limits,
                                       const SideSamples& side, const SideSamples& baseline,
                                       const std::vector<std::size_t>& runs) {
  const auto place_of = [&](std::size_t run) {
    return std::ranges::lower_bound(runs, run) - runs.begin();
  };
  const WorkloadKind kind = summary_kind_of(result, side, baseline);
  std::vector<RoundsByRun> all_series;
  std::map<std::pair<std::size_t, int>, std::vector<double>> residuals;  // By run and round.
  for (const auto& [test, samples] : side.samples_by_test) {
    const bool is_compared =
        result.tests[test].kind == kind && result.tests[test].direction != Direction::none;
    const TestSides sides{test, usable_samples(samples), usable_samples(baseline.samples_of(test))};
    if (!is_compared || !gives_cost(result, limits, test) || sides.samples.empty() ||
        sides.baseline_samples.empty())
      continue;
    const NormalizedTest normalized = normalize_test(result, sides);
    if (normalized.row.estimate.basis != Basis::rounds) continue;
    RoundsByRun& series = all_series.emplace_back(runs.size());
    for (const auto& [index, value] : normalized.logs.front()) {
      const Visit& visit = result.visits[index];
      series[place_of(visit.run)].push_back(value);
      residuals[{visit.run, visit.round}].push_back(value -
                                                    std::log(normalized.row.estimate.relative));
    }
  }
  if (all_series.size() < 2) return all_series;
  RoundsByRun& means = all_series.emplace_back(runs.size());
  for (const auto& [round, values] : residuals)
    means[place_of(round.first)].push_back(mean_of(values));
  return all_series;
}

struct RunSplit {
  std::size_t first_later_run = 0;
  double strength = 0;  // From 1 on, it is beyond the noise.
};

// Student's t for the rounds before and after each run from `first` on, with the spread within
// runs.
RunSplit strongest_split(const RoundsByRun& runs, std::size_t first, std::size_t series_count) {
  double count = 0;
  double sum = 0;
  double squares = 0;
  double freedom = 0;
  for (const auto& rounds : std::span(runs).subspan(first)) {
    const auto size = static_cast<double>(rounds.size());
    count += size;
    if (size > 0) sum += size * mean_of(rounds);
    if (size < 2) continue;
    squares += (size - 1) * std::pow(deviation_of(rounds), 2);
    freedom += size - 1;
  }
  if (freedom == 0 || first + 1 == runs.size()) return {};
  // Runs that agree are split one time in a hundred, however many tests and runs there are.
  const double chance = 0.01 / static_cast<double>(series_count * (runs.size() - first - 1));
  const double noise = t_quantile(freedom, 1 - chance / 2) * std::sqrt(squares / freedom);
  RunSplit strongest;
  double count_before = 0;
  double sum_before = 0;
  for (std::size_t run = first + 1; run < runs.size(); ++run) {
    for (const double value : runs[run - 1]) {
      ++count_before;
      sum_before += value;
    }
    const double count_after = count - count_before;
    if (count_before == 0 || runs[run].empty()) continue;
    const double step = std::abs((sum - sum_before) / count_after - sum_before / count_before);
    const double strength =
        step / std::max(1e-12, noise * std::sqrt(1 / count_before + 1 / count_after));
    if (step > least_notable_change && strength > strongest.strength) strongest = {run, strength};
  }
  return strongest;
}

// 0 if all agree.
std::size_t first_agreeing_run(const std::vector<RoundsByRun>& all_series) {
  std::size_t first = 0;
  while (true) {
    RunSplit strongest;
    for (const RoundsByRun& series : all_series)
      strongest = std::ranges::max(strongest, strongest_split(series, first, all_series.size()), {},
                                   &RunSplit::strength);
    if (strongest.strength < 1) return first;
    first = strongest.first_later_run;
  }
}

}  // namespace

std::optional<EarlierRuns> find_earlier_runs(const Result& result,
                                             const std::vector<ServedJob>& served_jobs,
                                             const SideSamples& side, const SideSamples& baseline) {
  const std::vector<std::size_t> runs = runs_with_rounds(result, side);
  if (runs.size() < 2) return std::nullopt;
  const JobLimits limits = find_limits(result, served_jobs, side, baseline);
  const std::size_t first = first_agreeing_run(series_by_run(result, limits, side, baseline, runs));
  if (first == 0) return std::nullopt;
  const auto split = runs.begin() + static_cast<std::ptrdiff_t>(first);
  EarlierRuns earlier{.runs = {runs.begin(), split}, .later_runs = runs.size() - first};
  const auto is_later = [&](const Sample* sample) {
    return std::binary_search(split, runs.end(), result.visits[sample->visit].run);
  };
  for (const auto& [test, samples] : side.samples_by_test) {
    if (std::ranges::any_of(samples, is_later))
      earlier.repeated_jobs.insert(result.tests[test].job_key());
  }
  return earlier;
}

SideSamples without_runs(const Result& result, const SideSamples& side,
                         const EarlierRuns& earlier) {
  const auto is_earlier = [&](std::size_t visit) {
    return earlier.runs.contains(result.visits[visit].run);
  };
  SideSamples later = side;
  std::set<std::size_t> used_visits;
  for (auto& [test, samples] : later.samples_by_test) {
    if (earlier.repeated_jobs.contains(result.tests[test].job_key()))
      std::erase_if(samples, [&](const Sample* sample) { return is_earlier(sample->visit); });
    for (const Sample* sample : samples) used_visits.insert(sample->visit);
  }
  std::erase_if(later.visits, [&](std::size_t visit) {
    return is_earlier(visit) && !used_visits.contains(visit);
  });
  return later;
}

}  // namespace mitsuite
