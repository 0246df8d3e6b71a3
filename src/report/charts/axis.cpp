#include "report/charts/axis.h"

#include <algorithm>
#include <cmath>

#include "text/text.h"

namespace mitsuite::charts {
namespace {

// 1, 2 or 5 times a power of ten.
double round_step(double at_least) {
  const double power = std::pow(10, std::floor(std::log10(at_least)));
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (factor * power >= at_least) return factor * power;
  }
  return 10 * power;
}

}  // namespace

Axis::Axis(const std::vector<Figure>& figures, std::string unit) : unit_(std::move(unit)) {
  // A gain has no bound, and one wild figure would flatten all other bars.
  const bool is_percent = unit_ == "%";
  const double farthest = is_percent ? 300 : 1e300;
  const double most_reach = is_percent ? 15 : farthest;
  high_ = is_percent ? 1 : 0;
  for (const auto& [value, interval] : figures) {
    const double drawn = std::clamp(value, -farthest, farthest);
    const Interval ends = interval.value_or(Interval{drawn, drawn});
    low_ = std::min({low_, drawn, std::max(ends.low, drawn - most_reach)});
    high_ = std::max({high_, drawn, std::min(ends.high, drawn + most_reach)});
  }
  if (high_ - low_ < 1e-300) high_ = 1;
  constexpr double most_steps = 6;
  step_ = round_step((high_ - low_) / most_steps);
  // A sliver below zero is not worth a whole step.
  low_ = low_ > -step_ / 2 ? low_ : std::floor(low_ / step_) * step_;
  high_ = std::ceil(2 * high_ / step_) * step_ / 2;
}

double Axis::place_of(double value) const {
  return (std::clamp(value, low_, high_) - low_) / (high_ - low_);
}

std::vector<double> Axis::ticks() const {
  constexpr double slack = 1e-9;
  std::vector<double> ticks;
  const long last = std::lround(std::floor(high_ / step_ + slack));
  for (long i = std::lround(std::ceil(low_ / step_ - slack)); i <= last; ++i)
    ticks.push_back(static_cast<double>(i) * step_);
  return ticks;
}

std::string Axis::label(double tick) const {
  for (const auto& [size, suffix] : {std::pair(1e9, "G"), {1e6, "M"}, {1e3, "k"}}) {
    if (tick != 0 && high_ >= 10 * size) return plain_number(tick / size, 3) + suffix + unit_;
  }
  return plain_number(tick, 4) + unit_;
}

}  // namespace mitsuite::charts
