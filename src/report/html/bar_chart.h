#pragma once

#include <string>
#include <vector>

#include "report/html/percent_axis.h"
#include "report/page.h"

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

// A table with a bar in each line, after its name. The bars are in step with the lines, and none is
// folded away.
std::string draw_table(const BarChart& chart, const Table& figures, const std::string& legend);

}  // namespace mitsuite::html
