#include "analysis/estimate.h"

#include <algorithm>
#include <array>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <cmath>
#include <numeric>

namespace mitsuite {
namespace {

Estimate around(double log_ratio, double error, double degrees_of_freedom, Basis basis) {
  return estimate_within(log_ratio, error > 0 ? t_quantile(degrees_of_freedom) * error : 0, basis);
}

struct Side {
  double deviation;
  std::size_t count;
};

Estimate welch(double log_ratio, Side first, Side second, Basis basis) {
  const auto n1 = static_cast<double>(first.count);
  const auto n2 = static_cast<double>(second.count);
  const double error =
      std::hypot(first.deviation / std::sqrt(n1), second.deviation / std::sqrt(n2));
  const double share = error > 0 ? std::pow(first.deviation / error, 2) / n1 : 1;
  const double degrees_of_freedom =
      1 / (share * share / (n1 - 1) + (1 - share) * (1 - share) / (n2 - 1));
  Estimate estimate = around(log_ratio, error, degrees_of_freedom, basis);
  estimate.replicates = std::min(first.count, second.count);
  estimate.spread = std::hypot(first.deviation, second.deviation);
  return estimate;
}

}  // namespace

const char* name_of(Basis basis) {
  return std::array{"rounds", "visits", "trials", "none"}.at(static_cast<std::size_t>(basis));
}

const char* name_of(Verdict verdict) {
  constexpr std::array names = {"unreplicated", "negligible", "slower", "faster", "inconclusive"};
  return names.at(static_cast<std::size_t>(verdict));
}

Estimate Estimate::inverse() const {
  Estimate inverted = *this;
  inverted.relative = 1 / relative;
  if (interval) inverted.interval = {.low = 1 / interval->high, .high = 1 / interval->low};
  return inverted;
}

double Estimate::margin() const { return interval ? std::log(interval->high / relative) : 0; }

Verdict Estimate::verdict() const {
  if (!replicated() || !interval) return Verdict::unreplicated;
  if (interval->low >= 0.99 && interval->high <= 1.01) return Verdict::negligible;
  if (interval->high < 1) return Verdict::slower;
  return interval->low > 1 ? Verdict::faster : Verdict::inconclusive;
}

std::optional<std::size_t> Estimate::rounds_needed() const {
  if (verdict() != Verdict::inconclusive) return std::nullopt;
  if (rounding_margin > std::log(1.01)) return std::nullopt;  // More rounds do not undo rounding.
  return std::max(replicates + 1, rounds_for_precision(spread, 1));
}

void Estimate::add_rounding_margin(double margin) {
  if (!interval) return;
  rounding_margin += margin;
  interval->low *= std::exp(-margin);
  interval->high *= std::exp(margin);
}

void Estimate::allow_for(const Estimate& other) {
  if (interval && other.replicated())
    interval->low = std::min(interval->low, other.least_relative());
}

Interval as_costs(const Interval& relative) {
  return {.low = Estimate{relative.high}.cost_percent(),
          .high = Estimate{relative.low}.cost_percent()};
}

bool clearly_costs_more(const Estimate& first, const Estimate& second) {
  constexpr double noise_of_a_boot = 0.02;
  const auto reach = [](const Estimate& one) {
    return one.replicated() ? one.margin() : std::max(one.margin(), +noise_of_a_boot);
  };
  return std::log(second.relative / first.relative) >
         std::max(reach(first) + reach(second), least_notable_change);
}

Estimate estimate_within(double log_ratio, double margin, Basis basis) {
  return {std::exp(log_ratio), Interval{std::exp(log_ratio - margin), std::exp(log_ratio + margin)},
          basis};
}

double median_of(std::vector<double> values) { return boost::math::statistics::median(values); }

double mean_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double deviation_of(std::span<const double> values) {
  const double mean = mean_of(values);
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return std::sqrt(squares / static_cast<double>(values.size() - 1));
}

double t_quantile(double degrees_of_freedom, double probability) {
  using Plain = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  return quantile(boost::math::students_t_distribution<double, Plain>(degrees_of_freedom),
                  probability);
}

std::size_t rounds_for_precision(double spread, double percent) {
  const double ratio = spread / std::log1p(percent / 100);
  // The normal quantile gives a lower bound, a few rounds short at most.
  double rounds = std::clamp(std::floor(std::pow(1.96 * ratio, 2)), 2.0, 1e9);
  while (rounds < 1e4 && t_quantile(rounds - 1) * ratio > std::sqrt(rounds)) ++rounds;
  return static_cast<std::size_t>(rounds);
}

int two_stage_rounds(const Estimate& first_stage, double percent) {
  const auto done = static_cast<double>(first_stage.replicates);
  const double wanted =
      std::pow(t_quantile(done - 1) * first_stage.spread / std::log1p(percent / 100), 2);
  return static_cast<int>(wanted <= done ? done
                                         : std::min<double>(2 * std::ceil(wanted / 2),
                                                            std::max<double>(done, most_rounds)));
}

double detectable_cost_percent(double spread, int rounds) {
  const double log_ratio =
      (t_quantile(rounds - 1) + t_quantile(rounds - 1, 0.8)) * spread / std::sqrt(rounds);
  return Estimate{std::exp(-log_ratio)}.cost_percent();
}

Estimate estimate_from_rounds(std::span<const double> log_ratios, std::size_t first_stage) {
  const auto count = static_cast<double>(log_ratios.size());
  const double spread = deviation_of(log_ratios);
  Estimate estimate =
      around(mean_of(log_ratios), spread / std::sqrt(count), count - 1, Basis::rounds);
  if (first_stage >= 2 && first_stage < log_ratios.size()) {
    const Estimate stein =
        around(mean_of(log_ratios), deviation_of(log_ratios.first(first_stage)) / std::sqrt(count),
               static_cast<double>(first_stage - 1), Basis::rounds);
    if (stein.interval->low < estimate.interval->low) estimate = stein;
  }
  estimate.replicates = log_ratios.size();
  estimate.spread = spread;
  return estimate;
}

Estimate estimate_from_visits(std::span<const double> logs, std::span<const double> baseline_logs,
                              double sign) {
  return welch(sign * (mean_of(logs) - mean_of(baseline_logs)), {deviation_of(logs), logs.size()},
               {deviation_of(baseline_logs), baseline_logs.size()}, Basis::visits);
}

Estimate estimate_from_trials(double relative, std::span<const double> trials,
                              std::span<const double> baseline_trials) {
  const Side first{deviation_of(trials) / mean_of(trials), trials.size()};
  const Side second{deviation_of(baseline_trials) / mean_of(baseline_trials),
                    baseline_trials.size()};
  if (!std::isfinite(first.deviation) || !std::isfinite(second.deviation)) return {relative};
  Estimate estimate = welch(std::log(relative), first, second, Basis::trials);
  estimate.relative = relative;
  // exp(log(x)) may differ from x in the last digit, which a very narrow interval would miss.
  estimate.interval = Interval{.low = std::min(estimate.interval->low, relative),
                               .high = std::max(estimate.interval->high, relative)};
  return estimate;
}

}  // namespace mitsuite
