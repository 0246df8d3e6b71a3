#pragma once

#include <string>
#include <vector>

#include "report/charts/chart.h"

namespace mitsuite::charts {

// A scale with round steps. It takes in zero, the figures, and as much of their intervals as leaves
// the figures readable.
class Axis {
 public:
  Axis(const std::vector<Figure>& figures, std::string unit);

  // From 0 to 1. What lies beyond an end is placed at that end.
  double place_of(double value) const;
  bool holds(double value) const { return value >= low_ && value <= high_; }
  std::vector<double> ticks() const;
  std::string label(double tick) const;

 private:
  std::string unit_;
  double low_ = 0;
  double high_ = 0;
  double step_ = 1;
};

}  // namespace mitsuite::charts
