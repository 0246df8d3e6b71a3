#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/html/markup.h"
#include "report/phrases.h"

namespace mitsuite::html {
namespace {

// One cell for a run of machines that lack a test, so that a fleet in which each machine has tests
// of its own does not give a page of quadratic size.
std::string empty_cells(std::size_t count) {
  constexpr std::size_t widest_cell = 1000;  // HTML's limit on colspan.
  std::string text;
  for (std::size_t done = 0; done < count; done += widest_cell) {
    const std::size_t span = std::min(widest_cell, count - done);
    text += fmt::format("<td class=faint colspan={}>n/a</td>", span);
  }
  return text;
}

// The mark tells the verdict without colour. Only a replicated difference gets the full shade.
std::string heat_cell(const Estimate& estimate, bool is_latency = false) {
  constexpr std::array marks = {"~", "=", "▼", "▲", "?"};
  const Verdict verdict = estimate.verdict();
  const double sureness = verdict == Verdict::slower || verdict == Verdict::faster ? 1 : 0.4;
  const double shade = 0.55 * sureness * std::min(1.0, std::abs(estimate.cost_percent()) / 30);
  const auto range_text = is_latency ? latency_range_text : cost_range_text;
  const auto change_text = is_latency ? latency_change_text : cost_text;
  return fmt::format(R"(<td class={} style="--heat:{:.2f}" title="{}; {}">{} {}</td>)",
                     estimate.relative < 1 ? "loss" : "gain", shade, name_of(verdict),
                     escaped(range_text(estimate.interval)),
                     escaped(change_text(estimate.relative)),
                     marks.at(static_cast<std::size_t>(verdict)));
}

}  // namespace

std::string heat_map(const Comparison& comparison, const RowsByTest& rows) {
  std::string text =
      "<p class=faint>▼ slower · ▲ faster · = negligible · ? inconclusive · ~ unreplicated · * "
      "secondary, not in the summary</p>\n<div class=scroll><table "
      "class=heat><thead><tr><th>test</th>";
  for (const auto& name : pairing_names(comparison))
    text += "<th scope=col>" + escaped(name) + "</th>";
  text += "</tr></thead><tbody>\n<tr class=total><th scope=row>Summary</th>";
  for (const auto& pairing : comparison.pairings)
    text += pairing.summary ? heat_cell(*pairing.summary) : empty_cells(1);
  text += "</tr>\n";
  for (const auto& [test, cells] : rows) {
    text += fmt::format(R"(<tr><th scope=row><a href="#test-{}">{}</a>{}</th>)", test,
                        escaped(comparison.test_names[test]),
                        comparison.result->tests[test].primary ? "" : " *");
    const bool is_latency = comparison.result->tests[test].is_latency();
    std::size_t column = 0;
    for (const auto& [pairing, row] : cells) {
      text += empty_cells(pairing - column) + heat_cell(row->estimate, is_latency);
      column = pairing + 1;
    }
    text += empty_cells(comparison.pairings.size() - column) + "</tr>\n";
  }
  return text + "</tbody></table></div>\n";
}

}  // namespace mitsuite::html
