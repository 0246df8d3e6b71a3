#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "report/charts/axis.h"
#include "report/charts/canvas.h"
#include "text/text.h"

namespace mitsuite::charts {
namespace {

constexpr double plot_left = 96;
constexpr double plot_right = chart_width - chart_margin;
constexpr double plot_height = 250;
// With more, marks and whiskers would hide each other, so the intervals become a band.
constexpr std::size_t most_marked_points = 60;

double x_of_place(double place) { return plot_left + 30 + place * (plot_right - plot_left - 80); }

// Series differ in mark and dash as well as in colour.
void draw_mark(Canvas& canvas, std::size_t series, Position at, std::string_view tooltip = {}) {
  constexpr std::array shapes = {"m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0", "m-4-4h8v8h-8z",
                                 "m0-5.5l5.5 10h-11z", "m0-6l5 6l-5 6l-5-6z", "m0 5.5l5.5-10h-11z"};
  canvas.fill(fmt::format("M{:.1f} {:.1f}{}", at.x, at.y, shapes.at(series % shapes.size())),
              series_colour(series), 1, tooltip);
}

std::vector<Figure> figures_of_points(const LineChart& chart) {
  std::vector<Figure> figures;
  for (const auto& series : chart.series) {
    for (const auto& point : series.points) figures.push_back(point.figure);
  }
  return figures;
}

std::vector<std::string> series_names(const LineChart& chart) {
  constexpr std::size_t most_named = 35;  // After that, marks and colours repeat.
  std::vector<std::string> names;
  for (const auto& series : chart.series) {
    if (!series.name.empty() && names.size() < most_named) names.push_back(series.name);
  }
  return names;
}

class LineDrawing {
 public:
  explicit LineDrawing(const LineChart& chart)
      : chart_(chart),
        axis_(figures_of_points(chart), chart.frame.unit),
        canvas_(chart.frame, series_names(chart), plot_height + 52,
                [](Canvas& own, std::size_t index, Position at) { draw_mark(own, index, at); }) {}

  std::string draw() {
    draw_axes();
    for (std::size_t i = 0; i < chart_.series.size(); ++i) draw_series(i);
    draw_events();
    return canvas_.finish();
  }

 private:
  double bottom() const { return canvas_.body_top() + plot_height; }
  double y_of(double value) const { return bottom() - axis_.place_of(value) * plot_height; }

  void draw_axes() {
    std::string grid;
    for (const double tick : axis_.ticks()) {
      grid += fmt::format("M{} {:.1f}H{}", plot_left, y_of(tick), plot_right);
      canvas_.text({plot_left - 7, y_of(tick) + 4}, axis_.label(tick),
                   {.size = 11.5, .colour = faint_ink, .anchor = "end"});
    }
    canvas_.stroke(grid, {.colour = grid_colour});
    canvas_.stroke(fmt::format("M{} {:.1f}H{}", plot_left, y_of(0), plot_right), {});
    for (const auto& [place, text] : chart_.ticks) {
      canvas_.stroke(fmt::format("M{:.1f} {}v4", x_of_place(place), bottom()), {});
      canvas_.text({x_of_place(place), bottom() + 18}, text,
                   {.size = 11.5, .colour = faint_ink, .anchor = "middle"});
    }
    const Font font{.size = 12.5, .anchor = "middle"};
    canvas_.text({(plot_left + plot_right) / 2, bottom() + 39},
                 join(fit_text(chart_.place_title, font, plot_right - plot_left, 1)), font);
    // Which way is better, in brackets, gets a line of its own.
    const std::string_view title = chart_.frame.axis_title;
    const std::size_t bracket = std::min(title.rfind('('), title.size());
    Position at{chart_margin + 8, bottom() - plot_height / 2};
    for (const std::string_view line : {title.substr(0, bracket), title.substr(bracket)}) {
      canvas_.upright_text(at, join(fit_text(line, font, plot_height + 40, 1)), font);
      at.x += 15;
    }
  }

  void draw_series(std::size_t index) {
    constexpr std::array<const char*, 3> dashes = {nullptr, "7 4", "2 4"};
    const auto& points = chart_.series[index].points;
    const Colour colour = series_colour(index);
    const bool is_dense = chart_.joins_points && points.size() > most_marked_points;
    std::string line;
    std::string whiskers;
    for (const auto& [place, figure, tooltip] : points) {
      const double x = x_of_place(place);
      line += fmt::format("{}{:.1f} {:.1f}", line.empty() ? 'M' : 'L', x, y_of(figure.value));
      if (!figure.interval) continue;
      whiskers += fmt::format("M{:.1f} {:.1f}V{:.1f}", x, y_of(figure.interval->low),
                              y_of(figure.interval->high));
    }
    const double spacing = (x_of_place(1) - x_of_place(0)) / static_cast<double>(points.size());
    canvas_.stroke(whiskers, is_dense ? Pen{.colour = "#c5d5e2", .width = spacing + 0.3}
                                      : Pen{.colour = colour, .width = 1.3});
    if (chart_.joins_points) {
      canvas_.stroke(line, {.colour = colour,
                            .width = is_dense ? 1.2 : 2,
                            .dashes = dashes.at(index % dashes.size())});
    }
    for (std::size_t i = is_dense ? points.size() - 1 : 0; i < points.size(); ++i) {
      draw_mark(canvas_, index, {x_of_place(points[i].place), y_of(points[i].figure.value)},
                points[i].tooltip);
    }
  }

  // Their labels stand in rows of their own, so that they do not cover each other.
  void draw_events() {
    double y = bottom() - 8;
    std::string lines;
    for (const auto& [place, text] : chart_.events) {
      const double x = x_of_place(place);
      lines += fmt::format("M{:.1f} {}v{}", x, canvas_.body_top(), plot_height);
      if (text.empty()) continue;
      const bool is_on_the_right = place > 0.5;
      canvas_.text({is_on_the_right ? x - 5 : x + 5, y}, text,
                   {.size = 11.5, .anchor = is_on_the_right ? "end" : "start"});
      y -= 15;
    }
    canvas_.stroke(lines, {.colour = faint_ink, .dashes = "4 4"});
  }

  const LineChart& chart_;
  Axis axis_;
  Canvas canvas_;
};

}  // namespace

std::string as_svg(const LineChart& chart) { return LineDrawing(chart).draw(); }

}  // namespace mitsuite::charts
