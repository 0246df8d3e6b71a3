#include "report/charts/cause_charts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/charts/cost_bars.h"
#include "text/text.h"

namespace mitsuite::charts {
namespace {

LineChart::Point point_of_row(const Comparison& comparison, const Row& row, double place) {
  return {place, figure_of(row.estimate),
          comparison.test_names[row.test] + ": " + finding_text(row.estimate)};
}

Frame cause_frame(std::string title, const Pairing& pairing) {
  Frame frame{.title = std::move(title),
              .subtitle = pairing_title(pairing),
              .axis_title = cost_axis_title(pairing.baseline)};
  if (std::ranges::any_of(pairing.rows, [](const Row& row) { return row.estimate.replicated(); }))
    frame.notes = {"Upright lines give 95% intervals."};
  return frame;
}

std::string power_of_ten(int exponent) {
  const int thousands = std::min(exponent / 3, 3);
  return fmt::format("{:.0f}{}", std::pow(10, exponent - 3 * thousands),
                     thousands == 0 ? "" : std::string("kMG").substr(thousands - 1, 1));
}

// A series for each profile. The rate's axis is logarithmic.
std::optional<LineChart> rate_chart(const Comparison& comparison, const Pairing& pairing,
                                    const std::string& rate) {
  std::map<std::string, std::vector<LineChart::Point>> by_profile;
  std::vector<double> exponents;
  for (const Row& row : pairing.rows) {
    if (!row.primary || !row.activity.contains(rate)) continue;
    exponents.push_back(std::log10(std::clamp(row.activity.at(rate), 1.0, 1e12)));
    by_profile[comparison.result->tests[row.test].profile].push_back(
        point_of_row(comparison, row, exponents.back()));
  }
  if (exponents.size() < 2) return std::nullopt;
  const int low = static_cast<int>(std::ranges::min(exponents));
  const int high = static_cast<int>(std::ranges::max(exponents)) + 1;
  const std::string name = replace_all(rate, "_", " ");
  LineChart chart{.frame = cause_frame("Cost against " + name, pairing),
                  .place_title = capitalized(name) + " per second and core",
                  .joins_points = false};
  for (int exponent = low; exponent <= high; ++exponent)
    chart.ticks.push_back(
        {static_cast<double>(exponent - low) / (high - low), power_of_ten(exponent)});
  for (auto& [profile, points] : by_profile) {
    for (auto& point : points) point.place = (point.place - low) / (high - low);
    chart.series.push_back({profile, std::move(points)});
  }
  return chart;
}

}  // namespace

LineChart sweep_chart(const Comparison& comparison, const Pairing& pairing, const Sweep& sweep) {
  const auto place_of = [&](std::size_t index) {
    return static_cast<double>(index) / static_cast<double>(sweep.values.size() - 1);
  };
  LineChart chart{.frame = cause_frame(sweep.title, pairing), .place_title = sweep.option};
  for (const auto& series : sweep.series) {
    // Series stand a little apart, so that their intervals do not hide each other.
    const double shift = 0.012 * (static_cast<double>(chart.series.size() % 5) -
                                  std::min(2.0, static_cast<double>(sweep.series.size() - 1) / 2));
    auto& points = chart.series.emplace_back(LineChart::Series{series.name}).points;
    for (std::size_t i = 0; i < series.rows.size(); ++i) {
      if (const auto row = series.rows[i])
        points.push_back(point_of_row(comparison, pairing.rows[*row], place_of(i) + shift));
    }
  }
  const std::size_t every = (sweep.values.size() + 9) / 10;
  for (std::size_t i = 0; i < sweep.values.size(); i += every)
    chart.ticks.push_back({place_of(i), shorten(sweep.values[i], 14)});
  return chart;
}

std::vector<LineChart> activity_charts(const Comparison& comparison, const Pairing& pairing) {
  std::vector<LineChart> all;
  for (const char* rate : {"system_calls", "context_switches", "page_faults", "interrupts"}) {
    if (auto chart = rate_chart(comparison, pairing, rate)) all.push_back(std::move(*chart));
  }
  return all;
}

}  // namespace mitsuite::charts
