#pragma once

#include <string>
#include <vector>

#include "report/html/percent_axis.h"

namespace mitsuite::html {

// An SVG chart with cost on its upright axis. Places along the other axis run from 0 to 1.
class CostChart {
 public:
  explicit CostChart(const std::vector<const Estimate*>& estimates);

  struct Point {
    double place;
    const Estimate* estimate;
    std::string title;
  };
  // Series differ in mark and dash as well as in colour.
  void add_series(std::size_t index, const std::vector<Point>& points, bool joined);
  void add_tick(double place, const std::string& label);
  // An upright line with a label.
  void add_event(double place, const std::string& label);
  std::string figure(const std::string& axis_name, const std::string& legend) const;

  static std::string legend_item(std::size_t index, const std::string& name);

 private:
  double height_of(double relative) const;

  PercentAxis axis_;
  int events_ = 0;
  std::string body_;
};

}  // namespace mitsuite::html
