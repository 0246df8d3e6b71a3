#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/comparison_page.h"
#include "report/html/markup.h"
#include "report/phrases.h"

namespace mitsuite::html {
namespace {

constexpr const char* empty_cell = "<td class=faint>no figure</td>";

// Only a replicated difference gets the full shade.
std::string heat_cell(const Estimate& estimate, Wording wording = Wording::speed) {
  const Verdict verdict = estimate.verdict();
  const double sureness = verdict == Verdict::slower || verdict == Verdict::faster ? 1 : 0.4;
  const double shade = 0.55 * sureness * std::min(1.0, std::abs(estimate.cost_percent()) / 30);
  return fmt::format(R"(<td class={} style="--heat:{:.2f}" title="95% interval: {}">{}</td>)",
                     estimate.relative < 1 ? "loss" : "gain", shade,
                     escaped(interval_text(estimate.interval, wording)),
                     escaped(finding_text(estimate, wording)));
}

}  // namespace

std::string heat_map(const Comparison& comparison, const RowsByTest& rows) {
  std::vector<std::size_t> columns;  // In Comparison::pairings.
  for (std::size_t i = 0; i < comparison.pairings.size(); ++i) {
    if (!comparison.pairings[i].attributed) columns.push_back(i);
  }
  if (columns.empty() || columns.size() > most_machines_in_detail) return {};
  const std::vector<std::string> names = pairing_names(comparison);
  std::string text = "<div class=scroll><table class=heat><thead><tr><th>test</th>";
  for (const std::size_t column : columns)
    text += "<th scope=col>" + escaped(names[column]) + "</th>";
  text += "</tr></thead><tbody>\n<tr class=total><th scope=row>Summary</th>";
  for (const std::size_t column : columns) {
    const auto& summary = comparison.pairings[column].summary;
    text += summary ? heat_cell(*summary) : empty_cell;
  }
  text += "</tr>\n";
  auto next = rows.begin();
  const auto [markup, note] = excerpt(rows.size(), [&](std::size_t /*unused*/) {
    const auto& [test, cells] = *next++;
    const bool primary = std::ranges::any_of(cells, &Row::primary, &PairingRow::row);
    std::string line =
        fmt::format("<tr><th scope=row>{}{}</th>", escaped(comparison.test_names[test]),
                    primary ? "" : " <small>(not in the summary)</small>");
    const Wording wording = wording_of(comparison.result->tests[test]);
    for (const std::size_t column : columns) {
      const auto cell = std::ranges::find(cells, column, &PairingRow::pairing);
      line += cell == cells.end() ? empty_cell : heat_cell(cell->row->estimate, wording);
    }
    return line + "</tr>\n";
  });
  return text + markup + "</tbody></table></div>\n" + note;
}

}  // namespace mitsuite::html
