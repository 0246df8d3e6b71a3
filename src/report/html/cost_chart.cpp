#include "report/html/cost_chart.h"

#include <fmt/format.h>

#include <array>

#include "report/html/markup.h"
#include "report/phrases.h"

namespace mitsuite::html {
namespace {

constexpr double plot_left = 70;
constexpr double plot_right = 630;
constexpr double plot_top = 14;
constexpr double plot_bottom = 220;
constexpr std::array series_marks = {"●", "■", "▲", "◆", "▼", "✚", "★", "○", "□", "△", "◇", "×"};

double across(double place) { return plot_left + 25 + place * (plot_right - plot_left - 75); }

std::vector<Percent> costs_of(const std::vector<const Estimate*>& estimates) {
  std::vector<Percent> costs;
  costs.reserve(estimates.size());
  for (const Estimate* estimate : estimates) costs.push_back(as_cost(*estimate));
  return costs;
}

}  // namespace

CostChart::CostChart(const std::vector<const Estimate*>& estimates) : axis_(costs_of(estimates)) {}

double CostChart::height_of(double relative) const {
  return plot_bottom - axis_.place_of(Estimate{relative}.cost_percent()) * (plot_bottom - plot_top);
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
        escaped(cost_text(estimate->relative)), verdict_text(*estimate));
  }
  body_ += fmt::format(
      R"(<g class="series tone-{}"><polyline points="{}" stroke-dasharray="{}"/>{}</g>)", index % 3,
      joined ? line : "", dashes.at(index % dashes.size()), marks);
}

void CostChart::add_tick(double place, const std::string& label) {
  body_ += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor=middle>{}</text>)", across(place),
                       plot_bottom + 22, escaped(label));
}

void CostChart::add_event(double place, const std::string& label) {
  constexpr int label_rows = 3;
  const bool is_on_the_right = place > 0.6;
  const double x = across(place);
  const double y = plot_top + 12 + 18 * (events_ % label_rows);
  ++events_;
  body_ += fmt::format(
      R"svg(<path class=event d="M{:.1f} {}V{}"/><text class=event x="{:.1f}" y="{}" text-anchor={}>{}</text>)svg",
      x, plot_top, plot_bottom, is_on_the_right ? x - 5 : x + 5, y,
      is_on_the_right ? "end" : "start", escaped(label));
}

std::string CostChart::figure(const std::string& axis_name, const std::string& legend) const {
  std::string grid;
  for (const double cost : axis_.ticks()) {
    grid += fmt::format(
        R"svg(<path class={0} d="M{1} {2:.1f}H{3}"/><text x="{4}" y="{2:.1f}" text-anchor=end dominant-baseline=central>{5:g}%</text>)svg",
        cost == 0 ? "zero" : "grid", plot_left, height_of(1 - cost / 100), plot_right,
        plot_left - 8, cost);
  }
  return fmt::format(R"(<figure><svg viewBox="0 0 640 276" role=img aria-label="Chart: {0}">{1}{2})"
                     R"(<text x="350" y="268" text-anchor=middle>{0}</text></svg>)"
                     "<figcaption class=\"legend faint\">{3}</figcaption></figure>\n",
                     escaped(axis_name), grid, body_, legend);
}

std::string CostChart::legend_item(std::size_t index, const std::string& name) {
  return fmt::format("<span class=tone-{}>{} {}</span> ", index % 3,
                     series_marks.at(index % series_marks.size()), escaped(name));
}

}  // namespace mitsuite::html
