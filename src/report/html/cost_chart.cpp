#include "report/html/cost_chart.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/html/markup.h"
#include "report/phrases.h"

namespace mitsuite::html {
namespace {

constexpr double plot_left = 70;
constexpr double plot_right = 630;
constexpr double plot_top = 14;
constexpr double plot_bottom = 220;
constexpr std::array series_marks = {"●", "■", "▲", "◆", "▼", "✚", "★", "○", "□", "△", "◇", "×"};

double across(double place) { return plot_left + 25 + place * (plot_right - plot_left - 50); }

double drawn_cost(double relative) { return std::max(-200.0, Estimate{relative}.cost_percent()); }

}  // namespace

CostChart::CostChart(const std::vector<const Estimate*>& estimates) {
  for (const Estimate* estimate : estimates) {
    const double cost = drawn_cost(estimate->relative);
    const Interval reach =
        estimate->interval.value_or(Interval{estimate->relative, estimate->relative});
    low_ = std::min(low_, std::max(drawn_cost(reach.high), cost - 10));
    high_ = std::max(high_, std::min(drawn_cost(reach.low), cost + 10));
  }
  for (const double step : {0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0}) {
    step_ = step;
    if (high_ - low_ <= 6 * step) break;
  }
  low_ = std::floor(low_ / step_) * step_;
  high_ = std::ceil(high_ / step_) * step_;
}

double CostChart::height_of(double relative) const {
  return plot_bottom - (std::clamp(drawn_cost(relative), low_, high_) - low_) / (high_ - low_) *
                           (plot_bottom - plot_top);
}

void CostChart::add_series(std::size_t index, const std::vector<Point>& points, bool joined) {
  constexpr std::array dashes = {"none", "7 4", "2 4"};
  std::string line;
  std::string marks;
  for (const auto& [place, estimate, title] : points) {
    const double x = across(place);
    const double y = height_of(estimate->relative);
    line += fmt::format("{:.1f},{:.1f} ", x, y);
    if (const auto& interval = estimate->interval) {
      marks += fmt::format(R"svg(<path d="M{:.1f} {:.1f}V{:.1f}"/>)svg", x,
                           height_of(interval->low), height_of(interval->high));
    }
    marks += fmt::format(
        R"(<text x="{:.1f}" y="{:.1f}" text-anchor=middle dominant-baseline=central>{}<title>{}: {}, {}</title></text>)",
        x, y, series_marks.at(index % series_marks.size()), escaped(title),
        escaped(cost_text(estimate->relative)), name_of(estimate->verdict()));
  }
  body_ += fmt::format(
      R"(<g class="series tone-{}"><polyline points="{}" stroke-dasharray="{}"/>{}</g>)", index % 3,
      joined ? line : "", dashes.at(index % dashes.size()), marks);
}

void CostChart::add_tick(double place, const std::string& label) {
  body_ += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor=middle>{}</text>)", across(place),
                       plot_bottom + 22, escaped(label));
}

std::string CostChart::figure(const std::string& axis_name, const std::string& legend) const {
  std::string grid;
  for (long i = std::lround(low_ / step_); i <= std::lround(high_ / step_); ++i) {
    const double cost = static_cast<double>(i) * step_;
    grid += fmt::format(
        R"svg(<path class={0} d="M{1} {2:.1f}H{3}"/><text x="{4}" y="{2:.1f}" text-anchor=end dominant-baseline=central>{5:g}%</text>)svg",
        i == 0 ? "zero" : "grid", plot_left, height_of(1 - cost / 100), plot_right, plot_left - 8,
        cost);
  }
  return fmt::format(
      R"(<figure><svg viewBox="0 0 640 276" role=img aria-label="Cost against {0}">{1}{2})"
      R"(<text x="350" y="268" text-anchor=middle>cost against {0}</text></svg>)"
      "<figcaption class=\"legend faint\">{3}</figcaption></figure>\n",
      escaped(axis_name), grid, body_, legend);
}

std::string CostChart::legend_item(std::size_t index, const std::string& name) {
  return fmt::format("<span class=tone-{}>{} {}</span> ", index % 3,
                     series_marks.at(index % series_marks.size()), escaped(name));
}

}  // namespace mitsuite::html
