#pragma once

#include <string>
#include <vector>

#include "report/html/percent_axis.h"

namespace mitsuite::html {

// None of its text is escaped yet.
struct Bar {
  std::string name;
  Percent figure;
  Verdict verdict = Verdict::inconclusive;
  std::string finding;            // Stands beside the bar.
  std::optional<Interval> range;  // Over machines, in percent.
  std::string remark;             // Stands below it.
};

Bar cost_bar(const std::string& name, const Estimate& estimate);

struct BarChart {
  std::string title;
  std::vector<Bar> bars;  // Drawn with the largest first, and all on one scale.
  std::string unit = "%";
};

// All but the first bars are folded away. Empty if there are none.
std::string draw(BarChart chart);

}  // namespace mitsuite::html
