#include "analysis/timeline.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include "analysis/summary.h"

namespace mitsuite {
namespace {

using RunList = std::vector<std::size_t>;
using TestKeys = std::vector<std::size_t>;

// Several runs, over the same tests.
struct RunsMean {
  double mean = 0;  // Of the logarithms.
  double count = 0;
  double squares = 0;       // Of the runs' distances from the mean.
  double noise_margin = 0;  // Of the mean, from the noise within the runs.
  bool replicated = true;

  Estimate estimate() const {
    return replicated ? estimate_within(mean, noise_margin, Basis::visits)
                      : Estimate{std::exp(mean)};
  }
};

// -1 or 1 where it is notably slower or faster, with 95% confidence.
int direction_of(const Estimate& change) {
  const double step = std::log(change.relative);
  if (!change.replicated() || std::abs(step) <= std::max(change.margin(), least_notable_change))
    return 0;
  return step < 0 ? -1 : 1;
}

class Timeline {
 public:
  // A job that lacks the chosen figure is judged by its leading one.
  Timeline(const Result& result, const std::vector<RunFigures>& runs, TestKeys Figures::* chosen)
      : result_(result), runs_(runs), standings_(runs.size()), summaries_(runs.size()) {
    for (const RunFigures& run : runs) {
      TestKeys& keys = keys_.emplace_back();
      for (const Figures& job : run.jobs)
        std::ranges::copy((job.*chosen).empty() ? job.leading : job.*chosen,
                          std::back_inserter(keys));
    }
  }

  std::vector<Standing> follow() && {
    std::map<std::size_t, RunList> all_series;
    for (std::size_t run = 0; run < runs_.size(); ++run) {
      if (!keys_[run].empty()) all_series[runs_[run].series].push_back(run);
    }
    for (const auto& [number, series] : all_series) {
      levels_ = {RunList()};
      streak_.clear();
      first_.reset();
      for (const std::size_t run : series) add(run);
    }
    return std::move(standings_);
  }

 private:
  void add(std::size_t run) {
    Standing& standing = standings_[run];
    standing = compare_with_level({run});
    if (!first_) first_ = run;
    standing.since_first = since_first(run);
    const Estimate change = standing.against_earlier.value_or(CostChange()).change;
    const int direction = direction_of(change);
    standing.stands_out = direction != 0 && standing.knows_spread &&
                          std::abs(std::log(change.relative)) > 2 * change.margin();
    if (direction != streak_direction_) end_streak();
    streak_direction_ = direction;
    if (direction == 0) return accept(run);
    streak_.push_back(run);
    if (streak_.size() < runs_for_a_lasting_change) return;
    const auto lasting = compare_with_level(streak_).against_earlier;
    if (lasting && direction_of(lasting->change) != 0) {
      standings_[streak_.front()].lasting_change = lasting;
      for (const std::size_t member : streak_) standings_[member].stands_out = false;
      levels_.emplace_back();
    }
    end_streak();
  }

  // One bad night would widen the intervals for a month, so it is not learnt from.
  void end_streak() {
    for (const std::size_t run : std::exchange(streak_, {})) {
      if (!standings_[run].stands_out) accept(run);
    }
  }

  void accept(std::size_t run) {
    constexpr std::size_t most_runs_remembered = 30;
    levels_.back().push_back(run);
    std::size_t remembered = 0;
    for (const RunList& level : levels_) remembered += level.size();
    if (remembered <= most_runs_remembered) return;
    while (levels_.front().empty()) levels_.pop_front();
    levels_.front().erase(levels_.front().begin());
  }

  bool has_all(std::size_t run, const TestKeys& keys) const {
    return std::ranges::all_of(keys,
                               [&](std::size_t key) { return runs_[run].tests.contains(key); });
  }

  // A new test joins once there are a few runs to compare it with.
  TestKeys keys_to_judge(const RunList& group) const {
    const RunList& level = levels_.back();
    const std::ptrdiff_t enough = std::clamp<std::ptrdiff_t>((std::ssize(level) + 1) / 2, 1, 3);
    TestKeys keys = keys_[group.back()];
    std::erase_if(keys, [&](std::size_t key) {
      const auto has_it = [&](std::size_t run) { return runs_[run].tests.contains(key); };
      return !std::ranges::all_of(group, has_it) || std::ranges::count_if(level, has_it) < enough;
    });
    return keys;
  }

  std::vector<NormalizedTest> rows_of(std::size_t run, const TestKeys& keys) const {
    std::vector<NormalizedTest> rows;
    rows.reserve(keys.size());
    for (const std::size_t key : keys) rows.push_back(runs_[run].tests.at(key));
    return rows;
  }

  // Over those of the runs that have all these tests.
  RunsMean mean_of_runs(const RunList& runs, const TestKeys& keys) {
    RunsMean found;
    std::vector<double> logs;
    for (const std::size_t run : runs) {
      if (!has_all(run, keys)) continue;
      auto& [known_keys, summary] = summaries_[run];
      if (known_keys != keys) summary = summarize(result_, rows_of(run, keys));
      known_keys = keys;
      logs.push_back(std::log(summary.relative));
      found.noise_margin = std::hypot(found.noise_margin, summary.margin());
      found.replicated = found.replicated && summary.replicated();
    }
    if (logs.empty()) return found;
    found.count = static_cast<double>(logs.size());
    found.mean = mean_of(logs);
    found.noise_margin /= found.count;
    for (const double value : logs) found.squares += std::pow(value - found.mean, 2);
    return found;
  }

  // The interval is the wider of two: Student's, from the spread between runs of one level, and
  // that from the noise within the runs.
  Standing compare_with_level(const RunList& group) {
    const TestKeys keys = keys_to_judge(group);
    if (keys.empty()) return {};
    const RunsMean before = mean_of_runs(levels_.back(), keys);
    if (before.count == 0) return {};
    const RunsMean after = mean_of_runs(group, keys);
    double squares = after.squares;
    double freedom = after.count - 1;
    for (const RunList& level : levels_) {
      const RunsMean one = mean_of_runs(level, keys);
      squares += one.squares;
      freedom += std::max(0.0, one.count - 1);
    }
    // With one degree of freedom, the interval would be too wide to tell anything.
    const bool knows_spread = freedom >= 2;
    double margin = std::hypot(before.noise_margin, after.noise_margin);
    if (knows_spread) {
      const double variance = squares / freedom * (1 / before.count + 1 / after.count);
      margin = std::max(margin, t_quantile(freedom) * std::sqrt(variance));
    }
    const double step = after.mean - before.mean;
    const bool has_interval = knows_spread || (before.replicated && after.replicated);
    return {.against_earlier =
                CostChange{.before = before.estimate(),
                           .after = after.estimate(),
                           .change = has_interval ? estimate_within(step, margin, Basis::visits)
                                                  : Estimate{std::exp(step)}},
            .earlier_runs = static_cast<std::size_t>(before.count),
            .knows_spread = knows_spread};
  }

  std::optional<Estimate> since_first(std::size_t run) const {
    if (run == first_) return Estimate();
    TestKeys keys = keys_[run];
    std::erase_if(keys, [&](std::size_t key) { return !runs_[*first_].tests.contains(key); });
    if (keys.empty()) return std::nullopt;
    return summarize_change(result_, rows_of(*first_, keys), rows_of(run, keys));
  }

  const Result& result_;
  const std::vector<RunFigures>& runs_;
  std::vector<TestKeys> keys_;  // Those that each run is judged by.
  std::vector<Standing> standings_;
  std::vector<std::pair<TestKeys, Estimate>> summaries_;  // Of each run, as last asked for.
  std::deque<RunList> levels_ = {RunList()};  // The recent runs, parted at the lasting changes.
  RunList streak_;  // The latest runs, if they all depart in one direction.
  int streak_direction_ = 0;
  std::optional<std::size_t> first_;
};

Standing worse_standing(Standing leading, Standing other) {
  if (!other.against_earlier) return leading;
  if (!leading.against_earlier) return other;
  if (clearly_costs_more(other.against_earlier->change, leading.against_earlier->change)) {
    std::swap(leading.since_first, other.since_first);  // The chart keeps to one figure.
    std::swap(leading, other);
  }
  leading.against_earlier.value().change.allow_for(other.against_earlier.value().change);
  if (!leading.lasting_change) leading.lasting_change = other.lasting_change;
  return leading;
}

}  // namespace

std::vector<Standing> follow_runs(const Result& result, const std::vector<RunFigures>& runs) {
  std::vector<Standing> standings = Timeline(result, runs, &Figures::leading).follow();
  const auto has_other_figures = [](const RunFigures& run) {
    return std::ranges::any_of(run.jobs, [](const Figures& job) { return !job.other.empty(); });
  };
  if (std::ranges::none_of(runs, has_other_figures)) return standings;
  const std::vector<Standing> others = Timeline(result, runs, &Figures::other).follow();
  std::ranges::transform(standings, others, standings.begin(), worse_standing);
  return standings;
}

}  // namespace mitsuite
