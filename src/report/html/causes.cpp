#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/html/cost_chart.h"
#include "report/html/markup.h"
#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite::html {
namespace {

std::string power_of_ten(int exponent) {
  const int thousands = std::min(exponent / 3, 3);
  return fmt::format("{:.0f}{}", std::pow(10, exponent - 3 * thousands),
                     thousands == 0 ? "" : std::string("kMG").substr(thousands - 1, 1));
}

// One mark for each profile; the rate's axis is logarithmic.
std::string rate_chart(const Comparison& comparison, const Pairing& pairing,
                       const std::string& rate) {
  std::map<std::string, std::vector<CostChart::Point>> by_profile;
  std::vector<const Estimate*> estimates;
  std::vector<double> exponents;
  for (const auto& row : pairing.rows) {
    const Test& test = comparison.result->tests[row.test];
    if (!row.primary || !row.activity.contains(rate)) continue;
    exponents.push_back(std::log10(std::clamp(row.activity.at(rate), 1.0, 1e12)));
    estimates.push_back(&row.estimate);
    by_profile[test.profile].push_back(
        {exponents.back(), &row.estimate, comparison.test_names[row.test]});
  }
  if (estimates.size() < 2) return {};
  const int low = static_cast<int>(std::ranges::min(exponents));
  const int high = static_cast<int>(std::ranges::max(exponents)) + 1;
  CostChart chart(estimates);
  for (int exponent = low; exponent <= high; ++exponent)
    chart.add_tick(static_cast<double>(exponent - low) / (high - low), power_of_ten(exponent));
  std::string legend;
  std::size_t index = 0;
  for (auto& [profile, points] : by_profile) {
    for (auto& point : points) point.place = (point.place - low) / (high - low);
    chart.add_series(index, points, false);
    legend += CostChart::legend_item(index++, profile);
  }
  return chart.figure("cost against " + replace_all(rate, "_", " ") + " per second and core",
                      legend);
}

}  // namespace

std::string activity_charts(const Comparison& comparison) {
  const std::string text = for_detailed_pairings(comparison, [&](std::size_t index) -> std::string {
    const Pairing& pairing = comparison.pairings[index];
    if (pairing.attributed) return {};
    std::string charts;
    for (const char* rate : {"system_calls", "context_switches", "page_faults", "interrupts"})
      charts += rate_chart(comparison, pairing, rate);
    if (charts.empty()) return {};
    return "<h3>" + escaped(pairing_title(pairing)) + "</h3><div class=charts>" + charts + "</div>";
  });
  if (text.empty()) return {};
  return "<p class=faint>Most protections do their work on the way into and out of the kernel. "
         "Each mark is a test, at "
         "its rate under " +
         escaped(comparison.baseline) + ".</p>" + text;
}

}  // namespace mitsuite::html
