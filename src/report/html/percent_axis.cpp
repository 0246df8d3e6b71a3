#include "report/html/percent_axis.h"

#include <algorithm>
#include <cmath>

namespace mitsuite::html {

Percent as_cost(const Estimate& estimate) {
  Percent cost{.value = estimate.cost_percent()};
  if (estimate.interval) cost.reach = as_costs(*estimate.interval);
  return cost;
}

PercentAxis::PercentAxis(const std::vector<Percent>& figures) {
  constexpr double farthest = 200;
  constexpr double most_reach = 10;
  for (const auto& [value, reach] : figures) {
    const double drawn = std::clamp(value, -farthest, farthest);
    const Interval ends = reach.value_or(Interval{drawn, drawn});
    low_ = std::min({low_, drawn, std::max(ends.low, drawn - most_reach)});
    high_ = std::max({high_, drawn, std::min(ends.high, drawn + most_reach)});
  }
  for (const double step : {0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0}) {
    step_ = step;
    if (high_ - low_ <= 5 * step) break;
  }
  // A sliver below zero is not worth a whole step.
  low_ = low_ > -step_ / 2 ? low_ : std::floor(low_ / step_) * step_;
  high_ = std::ceil(2 * high_ / step_) * step_ / 2;
}

double PercentAxis::place_of(double percent) const {
  return (std::clamp(percent, low_, high_) - low_) / (high_ - low_);
}

std::vector<double> PercentAxis::ticks() const {
  std::vector<double> ticks;
  for (long i = std::lround(std::ceil(low_ / step_)); i <= std::lround(std::floor(high_ / step_));
       ++i)
    ticks.push_back(static_cast<double>(i) * step_);
  return ticks;
}

}  // namespace mitsuite::html
