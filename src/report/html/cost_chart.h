#pragma once

#include <string>
#include <vector>

#include "analysis/estimate.h"

namespace mitsuite::html {

// An SVG chart with cost on its upright axis. Places along the other axis run from 0 to 1.
class CostChart {
 public:
  // The axis takes in zero, these costs, and as much of their intervals as leaves them readable.
  explicit CostChart(const std::vector<const Estimate*>& estimates);

  struct Point {
    double place;
    const Estimate* estimate;
    std::string title;
  };
  // Series differ in mark and dash as well as in colour.
  void add_series(std::size_t index, const std::vector<Point>& points, bool joined);
  void add_tick(double place, const std::string& label);
  std::string figure(const std::string& axis_name, const std::string& legend) const;

  static std::string legend_item(std::size_t index, const std::string& name);

 private:
  double height_of(double relative) const;

  double low_ = 0;
  double high_ = 1;
  double step_ = 1;
  std::string body_;
};

}  // namespace mitsuite::html
