#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "analysis/estimate.h"

// What a chart shows, apart from how it is drawn. None of the text is escaped.
namespace mitsuite::charts {

struct Figure {
  double value = 0;
  std::optional<Interval> interval;
};

// The words that let a chart stand alone.
struct Frame {
  std::string title;
  std::string subtitle;
  std::string axis_title;  // What the figures measure, and which way is better.
  std::string unit = "%";  // Follows each number of the axis.
  std::vector<std::string> notes;
};

struct Bar {
  std::string name;    // If empty, it stands close below the bar before and shares its name.
  std::string detail;  // Below the name.
  Figure figure;
  std::string value;   // Beside the bar, in bold.
  std::string doubt;   // After the value: its interval, or why it has none.
  std::string remark;  // Below the value.
  std::string group;   // Picks the colour.
  bool is_unclear = false;
};

struct BarChart {
  Frame frame;
  std::vector<Bar> bars;
};

// Places run from 0 on the left to 1 on the right.
struct LineChart {
  struct Point {
    double place = 0;
    Figure figure;
    std::string tooltip;
  };
  struct Series {
    std::string name;
    std::vector<Point> points;
  };
  struct Label {
    double place = 0;
    std::string text;
  };

  Frame frame;
  std::string place_title;
  std::vector<Label> ticks;
  std::vector<Label> events;  // Each gets an upright line.
  std::vector<Series> series;
  bool joins_points = true;
};

using Chart = std::variant<BarChart, LineChart>;

struct NamedChart {
  std::string name;  // Its file is named after this.
  Chart chart;
};

// The same text serves as a file and as a part of a web page.
std::string as_svg(const BarChart& chart);
std::string as_svg(const LineChart& chart);
inline std::string as_svg(const Chart& chart) {
  return std::visit([](const auto& one) { return as_svg(one); }, chart);
}

}  // namespace mitsuite::charts
