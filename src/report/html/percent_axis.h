#pragma once

#include <optional>
#include <vector>

#include "analysis/estimate.h"

namespace mitsuite::html {

// A figure in percent or in points, where more is worse.
struct Percent {
  double value = 0;
  std::optional<Interval> reach;
};
Percent as_cost(const Estimate& estimate);

// A scale with round steps. It takes in zero, the figures, and as much of their reach as leaves
// them readable.
class PercentAxis {
 public:
  explicit PercentAxis(const std::vector<Percent>& figures);

  // From 0 to 1. What lies beyond an end is placed at that end.
  double place_of(double percent) const;
  bool holds(double percent) const { return percent >= low_ && percent <= high_; }
  std::vector<double> ticks() const;

 private:
  double low_ = 0;
  double high_ = 1;
  double step_ = 1;
};

}  // namespace mitsuite::html
