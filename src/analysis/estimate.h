#pragma once

#include <optional>
#include <span>
#include <vector>

// 95% intervals for a ratio, taken on its logarithm.
namespace mitsuite {

struct Interval {
  double low = 0;
  double high = 0;
};

enum class Basis { rounds, visits, trials, none };
enum class Verdict { unreplicated, negligible, slower, faster, inconclusive };
const char* name_of(Basis basis);
const char* name_of(Verdict verdict);

// A score against the baseline's. Below 1 always means slower.
struct Estimate {
  double relative = 1;
  std::optional<Interval> interval;
  Basis basis = Basis::none;
  std::size_t replicates = 0;  // Rounds; or the visits or trials of the side that has fewer.
  double spread = 0;           // The standard deviation of one round's log ratio.
  // In a summary, `replicates` is that of the test with the fewest, and this of the one with most.
  std::size_t most_replicates = 0;
  // The part of the interval's margin, as a logarithm, that stands in for values with no spread.
  double rounding_margin = 0;

  double cost_percent() const { return 100 * (1 - relative); }
  double slowdown() const { return 1 / relative; }
  bool replicated() const { return basis == Basis::rounds || basis == Basis::visits; }
  // The baseline's score against this one.
  Estimate inverse() const;
  // Half the width of the interval before allow_for(), as a logarithm; 0 without one.
  double margin() const;
  Verdict verdict() const;
  // For an inconclusive verdict, about how many rounds would give ±1%.
  std::optional<std::size_t> rounds_needed() const;
  // Widens the interval on both sides.
  void add_rounding_margin(double margin);
  // The greatest loss that the interval allows.
  double least_relative() const { return interval ? interval->low : relative; }
  // Stretches the interval to take in the greatest loss that another figure of the same work
  // allows.
  void allow_for(const Estimate& other);
};

// An interval of `relative` as one of the cost, in percent.
Interval as_costs(const Interval& relative);

// Whether the first costs more beyond doubt. Anything less is a tie, and is not ranked.
bool clearly_costs_more(const Estimate& first, const Estimate& second);

// A difference below this, as a logarithm, is negligible however sure it is.
inline constexpr double least_notable_change = 0.01;

// With an interval that reaches `margin` to either side of the logarithm.
Estimate estimate_within(double log_ratio, double margin, Basis basis);

double mean_of(std::span<const double> values);
double median_of(std::vector<double> values);
double deviation_of(std::span<const double> values);
double t_quantile(double degrees_of_freedom, double probability = 0.975);
// The fewest rounds whose interval is within ±`percent` when one round varies by `spread`.
std::size_t rounds_for_precision(double spread, double percent);

// Stein's two-stage rule: the rounds in all that bring a first stage's interval within ±`percent`.
// An even number, so that the order stays balanced, and at most `most_rounds`.
inline constexpr int most_rounds = 100;
int two_stage_rounds(const Estimate& first_stage, double percent);
// The cost that `rounds` rounds would call slower four times in five.
double detectable_cost_percent(double spread, int rounds);

// Each takes two or more values a side. `sign` is -1 where lower is better.
// If the spread of the first `first_stage` rounds decided how many followed, the interval is at
// least Stein's.
Estimate estimate_from_rounds(std::span<const double> log_ratios, std::size_t first_stage = 0);
Estimate estimate_from_visits(std::span<const double> logs, std::span<const double> baseline_logs,
                              double sign);
Estimate estimate_from_trials(double relative, std::span<const double> trials,
                              std::span<const double> baseline_trials);

}  // namespace mitsuite
