#include "analysis/sum_of_means.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace mitsuite {
namespace {

double length_of(const Series& series) { return static_cast<double>(series.size()); }

double sum_of_squares(const std::vector<double>& values) {
  return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

// Series with the same replicates add up to one series, with no approximation.
std::vector<Series> add_up_matching(std::vector<Series> all_series) {
  std::map<std::vector<std::size_t>, std::size_t> place_by_replicates;
  std::vector<Series> sums;
  for (Series& series : all_series) {
    if (!std::ranges::is_sorted(series, {}, &Observation::replicate))
      std::ranges::stable_sort(series, {}, &Observation::replicate);
    std::vector<std::size_t> replicates(series.size());
    std::ranges::transform(series, replicates.begin(), &Observation::replicate);
    const auto [entry, is_new] =
        place_by_replicates.try_emplace(std::move(replicates), sums.size());
    if (is_new) {
      sums.push_back(std::move(series));
      continue;
    }
    Series& sum = sums[entry->second];
    for (std::size_t i = 0; i < series.size(); ++i) sum[i].value += series[i].value;
  }
  return sums;
}

// Turns the values into residuals, and returns the mean that was taken out.
double subtract_mean(Series& series) {
  double sum = 0;
  for (const auto& observation : series) sum += observation.value;
  const double mean = sum / length_of(series);
  for (auto& observation : series) observation.value -= mean;
  return mean;
}

// The cluster-robust variance known as CR2 (Bell and McCaffrey, 2002). The residuals of a replicate
// are added before they are squared, which takes in their correlation.
double clustered_variance(const std::vector<Series>& residuals, std::size_t replicates) {
  std::vector<double> by_replicate(replicates);
  for (const Series& series : residuals) {
    const double scale = std::sqrt(length_of(series) * (length_of(series) - 1));
    for (const auto& residual : series) by_replicate[residual.replicate] += residual.value / scale;
  }
  return sum_of_squares(by_replicate);
}

// Satterthwaite's approximation, extended to series that share replicates. A noisy series with few
// replicates pulls the result down towards its own degrees of freedom.
double effective_degrees_of_freedom(const std::vector<Series>& residuals, std::size_t replicates) {
  // A variance from two values is often far too small by chance. Without this weight, found by
  // simulation, a noisy test with two rounds among longer ones makes one interval in ten miss.
  constexpr double weight_of_two_values = 4;
  std::vector<std::size_t> series_in_replicate(replicates);
  for (const Series& series : residuals) {
    for (const auto& residual : series) ++series_in_replicate[residual.replicate];
  }
  const auto is_shared = [&](const Observation& residual) {
    return series_in_replicate[residual.replicate] > 1;
  };

  double total_variance = 0;
  std::vector<double> by_replicate(replicates);
  for (const Series& series : residuals) {
    const double pairs = length_of(series) * (length_of(series) - 1);
    double variance_of_mean = 0;
    for (const auto& residual : series) variance_of_mean += residual.value * residual.value / pairs;
    if (series.size() == 2 && std::ranges::any_of(series, is_shared))
      variance_of_mean *= weight_of_two_values;
    total_variance += variance_of_mean;
    for (const auto& residual : series)
      by_replicate[residual.replicate] += variance_of_mean / std::sqrt(pairs);
  }
  const double squares = sum_of_squares(by_replicate);
  return squares > 0 ? std::max(1.0, total_variance * total_variance / squares) : 1;
}

// The standard deviation that the sum would have in one round with every series in it.
double spread_of_one_round(const std::vector<Series>& residuals, std::size_t replicates) {
  std::vector<double> by_replicate(replicates);
  for (const Series& series : residuals) {
    for (const auto& residual : series)
      by_replicate[residual.replicate] += residual.value / std::sqrt(length_of(series) - 1);
  }
  return std::sqrt(sum_of_squares(by_replicate));
}

// Stein's margin: variances and correlations come from the first stage alone, and are divided over
// all the rounds that each series has. 0 where there was no second stage.
double two_stage_margin(const std::vector<Series>& all_series, std::size_t replicates) {
  std::vector<Series> first_stages;
  bool has_second_stage = false;
  for (const Series& series : all_series) {
    Series& first_stage = first_stages.emplace_back();
    std::ranges::copy_if(series, std::back_inserter(first_stage), &Observation::in_first_stage);
    if (first_stage.size() < 2) return 0;
    subtract_mean(first_stage);
    has_second_stage = has_second_stage || first_stage.size() < series.size();
  }
  if (!has_second_stage) return 0;

  // For each round of the first stage: what its residuals would add to the sum in every round.
  std::map<std::size_t, std::vector<double>> contributions;
  for (std::size_t i = 0; i < all_series.size(); ++i) {
    const double scale = length_of(all_series[i]) * std::sqrt(length_of(first_stages[i]) - 1);
    for (const auto& residual : first_stages[i]) {
      auto& by_replicate = contributions.try_emplace(residual.replicate, replicates).first->second;
      for (const auto& observation : all_series[i])
        by_replicate[observation.replicate] += residual.value / scale;
    }
  }
  double variance = 0;
  for (const auto& entry : contributions) variance += sum_of_squares(entry.second);
  return t_quantile(effective_degrees_of_freedom(first_stages, replicates)) * std::sqrt(variance);
}

}  // namespace

Estimate estimate_sum_of_means(std::vector<Series> all_series) {
  std::vector<Series> residuals = add_up_matching(std::move(all_series));
  double sum = 0;
  std::size_t replicates = 0;
  for (Series& series : residuals) {
    sum += subtract_mean(series);
    replicates = std::max(replicates, series.back().replicate + 1);
  }
  const double ordinary_margin = t_quantile(effective_degrees_of_freedom(residuals, replicates)) *
                                 std::sqrt(clustered_variance(residuals, replicates));
  const double margin = std::max(ordinary_margin, two_stage_margin(residuals, replicates));
  return {.relative = std::exp(sum),
          .interval = Interval{.low = std::exp(sum - margin), .high = std::exp(sum + margin)},
          .spread = spread_of_one_round(residuals, replicates)};
}

}  // namespace mitsuite
