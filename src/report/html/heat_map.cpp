#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/html/markup.h"
#include "report/phrases.h"

namespace mitsuite::html {
namespace {

// The mark tells the verdict without colour. Only a replicated difference gets the full shade.
std::string heat_cell(const Estimate* estimate) {
  if (estimate == nullptr) return "<td class=faint>n/a</td>";
  constexpr std::array marks = {"~", "=", "▼", "▲", "?"};
  const Verdict verdict = estimate->verdict();
  const double sureness = verdict == Verdict::slower || verdict == Verdict::faster ? 1 : 0.4;
  const double shade = 0.55 * sureness * std::min(1.0, std::abs(estimate->cost_percent()) / 30);
  return fmt::format(R"(<td class={} style="--heat:{:.2f}" title="{}; {}">{} {}</td>)",
                     estimate->relative < 1 ? "loss" : "gain", shade, name_of(verdict),
                     escaped(cost_range_text(estimate->interval)),
                     escaped(cost_text(estimate->relative)),
                     marks.at(static_cast<std::size_t>(verdict)));
}

}  // namespace

std::string heat_map(const Comparison& comparison, const RowsByTest& rows) {
  std::string text =
      "<p class=faint>▼ slower · ▲ faster · = negligible · ? inconclusive · ~ unreplicated · * "
      "secondary, not in the "
      "summary</p>\n<div class=scroll><table class=heat><thead><tr><th>test</th>";
  for (const auto& pairing : comparison.pairings)
    text += "<th scope=col>" + escaped(pairing_name(comparison, pairing)) + "</th>";
  text += "</tr></thead><tbody>\n<tr class=total><th scope=row>Summary</th>";
  for (const auto& pairing : comparison.pairings)
    text += heat_cell(pairing.summary ? &*pairing.summary : nullptr);
  text += "</tr>\n";
  for (const auto& [test, cells] : rows) {
    text += fmt::format(R"(<tr><th scope=row><a href="#test-{}">{}</a>{}</th>)", test,
                        escaped(comparison.test_names[test]),
                        comparison.result->tests[test].primary ? "" : " *");
    for (const Row* row : cells) text += heat_cell(row == nullptr ? nullptr : &row->estimate);
    text += "</tr>\n";
  }
  return text + "</tbody></table></div>\n";
}

}  // namespace mitsuite::html
