#include <fmt/format.h>

#include "report/html/cost_chart.h"
#include "report/html/markup.h"
#include "text/text.h"

namespace mitsuite::html {
namespace {

std::string sweep_chart(const Comparison& comparison, const Pairing& pairing, const Sweep& sweep) {
  const auto place_of = [&](std::size_t index) {
    return static_cast<double>(index) / static_cast<double>(sweep.values.size() - 1);
  };
  std::vector<const Estimate*> estimates;
  std::vector<std::vector<CostChart::Point>> all_points;
  for (const auto& series : sweep.series) {
    // Series stand a little apart, so that their intervals do not hide each other.
    const double shift = 0.012 * (static_cast<double>(all_points.size() % 5) -
                                  std::min(2.0, static_cast<double>(sweep.series.size() - 1) / 2));
    auto& points = all_points.emplace_back();
    for (std::size_t i = 0; i < series.rows.size(); ++i) {
      if (!series.rows[i]) continue;
      const Row& row = pairing.rows[*series.rows[i]];
      estimates.push_back(&row.estimate);
      points.push_back({place_of(i) + shift, &row.estimate, comparison.test_names[row.test]});
    }
  }
  CostChart chart(estimates);
  const std::size_t every = (sweep.values.size() + 9) / 10;
  for (std::size_t i = 0; i < sweep.values.size(); i += every)
    chart.add_tick(place_of(i), shorten(sweep.values[i], 14));
  std::string legend;
  for (std::size_t i = 0; i < sweep.series.size(); ++i) {
    chart.add_series(i, all_points[i], true);
    if (!sweep.series[i].name.empty()) legend += CostChart::legend_item(i, sweep.series[i].name);
  }
  return chart.figure("cost against " + sweep.option, legend);
}

}  // namespace

std::string sweeps(const Comparison& comparison) {
  const auto names = pairing_names(comparison);
  return for_detailed_pairings(comparison, [&](std::size_t index) {
    const Pairing& pairing = comparison.pairings[index];
    const auto [markup, note] =
        excerpt(pairing.attributed ? 0 : pairing.sweeps.size(), [&](std::size_t i) {
          const Sweep& sweep = pairing.sweeps[i];
          return fmt::format("<h3>{} <span class=faint>{}</span></h3>{}", escaped(sweep.title),
                             escaped(names[index]), sweep_chart(comparison, pairing, sweep));
        });
    return markup + note;
  });
}

}  // namespace mitsuite::html
