#include "report/html/bar_chart.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/html/markup.h"
#include "report/phrases.h"

namespace mitsuite::html {
namespace {

PercentAxis axis_for(const std::vector<Bar>& bars) {
  std::vector<Percent> figures;
  for (const Bar& bar : bars) {
    figures.push_back(bar.figure);
    if (!bar.range) continue;
    figures.push_back({.value = bar.range->low});
    figures.push_back({.value = bar.range->high});
  }
  return PercentAxis(figures);
}

std::string bar_track(const Bar& bar, const PercentAxis& axis) {
  const auto box = [&](const std::string& classes, double from, double to) {
    return track_box(classes, axis.place_of(from), axis.place_of(to));
  };
  std::string track = bar.range ? box("range", bar.range->low, bar.range->high) : "";
  track += box("fill", 0, bar.figure.value) + box("one", 0, 0);
  if (const auto& reach = bar.figure.reach)
    track += box(whisker_classes(!axis.holds(reach->low), !axis.holds(reach->high)), reach->low,
                 reach->high);
  return track;
}

std::string bar_row(const Bar& bar, const PercentAxis& axis) {
  return fmt::format(
      "<div class=\"bar {}\"><span>{}</span><div class=track>{}</div><span>{}</span>{}</div>\n",
      name_of(bar.verdict), escaped(bar.name), bar_track(bar, axis), escaped(bar.finding),
      bar.remark.empty() ? "" : "<small>" + escaped(bar.remark) + "</small>");
}

std::string axis_row(const PercentAxis& axis, const std::string& unit) {
  std::string marks;
  for (const double tick : axis.ticks())
    marks += fmt::format(R"(<span style="left:{:.1f}%">{:g}{}</span>)", 100 * axis.place_of(tick),
                         tick, unit);
  return R"(<div class="bar axis" aria-hidden=true><span></span><div class=track>)" + marks +
         "</div><span></span></div>\n";
}

std::string legend_text(const std::vector<Bar>& bars) {
  const auto any = [&](const auto& has) { return std::ranges::any_of(bars, has); };
  std::string text;
  if (any([](const Bar& bar) { return bar.figure.reach.has_value(); }))
    text += "Whiskers are 95% intervals. ";
  if (any([](const Bar& bar) { return bar.range.has_value(); }))
    text += "Pale bands run from the machine that pays least to the one that pays most. ";
  if (any([](const Bar& bar) {
        return bar.verdict == Verdict::inconclusive || bar.verdict == Verdict::unreplicated;
      }))
    text += "Hatched bars may be noise.";
  return text;
}

}  // namespace

Bar cost_bar(const std::string& name, const Estimate& estimate) {
  Bar bar{.name = name,
          .figure = as_cost(estimate),
          .verdict = estimate.verdict(),
          .finding = finding_text(estimate)};
  // An interval from one boot's trials would claim more than is known.
  if (!estimate.replicated()) bar.figure.reach.reset();
  return bar;
}

std::string draw(BarChart chart) {
  constexpr std::size_t most_unfolded = 14;
  std::vector<Bar>& bars = chart.bars;
  if (bars.empty()) return {};
  std::ranges::stable_sort(bars, std::greater(), [](const Bar& bar) { return bar.figure.value; });
  const PercentAxis axis = axis_for(bars);
  std::string unfolded;
  const std::size_t shown = std::min(bars.size(), most_unfolded);
  for (std::size_t i = 0; i < shown; ++i) unfolded += bar_row(bars[i], axis);
  auto [folded, note] =
      excerpt(bars.size() - shown, [&](std::size_t i) { return bar_row(bars[shown + i], axis); });
  if (!folded.empty()) {
    folded = fmt::format("<details><summary>The other {}</summary>{}{}{}</details>",
                         bars.size() - shown, folded, axis_row(axis, chart.unit), note);
  }
  return fmt::format(
      "<figure class=chart><h2>{}</h2>\n{}{}{}<figcaption class=faint>{}</figcaption></figure>\n",
      escaped(chart.title), unfolded, axis_row(axis, chart.unit), folded, legend_text(bars));
}

std::string draw_table(const BarChart& chart, const Table& figures, const std::string& legend) {
  const PercentAxis axis = axis_for(chart.bars);
  const auto cells_of = [&](const std::vector<std::string>& cells, const std::string& track,
                            const char* tag) {
    std::string text;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      text += fmt::format("<{0}{1}>{2}</{0}>", tag, i == 0 ? "" : " class=r", escaped(cells[i]));
      if (i == 0) text += fmt::format("<{0} class=plot>{1}</{0}>", tag, track);
    }
    return text;
  };
  const auto [rows, note] = excerpt(chart.bars.size(), [&](std::size_t i) {
    const Bar& bar = chart.bars[i];
    return fmt::format("<tr class={}>{}</tr>\n", name_of(bar.verdict),
                       cells_of(figures.lines[i].cells,
                                "<div class=track>" + bar_track(bar, axis) + "</div>", "td"));
  });
  return fmt::format(
      "<figure class=services><h2>{}</h2><div "
      "class=scroll><table><thead><tr>{}</tr></thead><tbody>\n{}</tbody></table></"
      "div>{}<figcaption class=faint>{} {}</figcaption></figure>\n",
      escaped(chart.title), cells_of(figures.header, "", "th"), rows, note, escaped(legend),
      legend_text(chart.bars));
}

}  // namespace mitsuite::html
