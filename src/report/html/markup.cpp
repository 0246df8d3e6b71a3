#include "report/html/markup.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "report/phrases.h"
#include "report/terminal_text.h"
#include "text/text.h"

namespace mitsuite::html {

std::string escaped(std::string_view text) {
  std::string safe = terminal_safe(text);
  for (const auto& [raw, code] :
       {std::pair("&", "&amp;"), {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}}) {
    safe = replace_all(std::move(safe), raw, code);
  }
  return safe;
}

Excerpt excerpt(std::size_t pieces, const std::function<std::string(std::size_t)>& piece) {
  constexpr std::size_t most_bytes = 1'000'000;
  Excerpt found;
  std::size_t count = 0;
  while (count < pieces && found.markup.size() < most_bytes) found.markup += piece(count++);
  if (count < pieces) {
    found.left_off_note = fmt::format(
        "<p class=faint>{} more would make this page too large. --only and --machine narrow it, "
        "and --format json has everything.</p>",
        pieces - count);
  }
  return found;
}

std::vector<std::size_t> detailed_pairings(const Comparison& comparison) {
  constexpr std::size_t most_pairings = 40;
  std::vector<std::size_t> indexes(comparison.pairings.size());
  std::iota(indexes.begin(), indexes.end(), 0);
  if (indexes.size() <= most_pairings) return indexes;
  std::ranges::stable_sort(indexes, {}, [&](std::size_t index) {
    const Pairing& pairing = comparison.pairings[index];
    return std::tuple(pairing.superseded, pairing.attributed,
                      pairing.summary.value_or(Estimate()).relative);
  });
  indexes.resize(most_pairings);
  std::ranges::sort(indexes);
  return indexes;
}

std::string for_detailed_pairings(const Comparison& comparison,
                                  const std::function<std::string(std::size_t)>& part) {
  const std::vector<std::size_t> indexes = detailed_pairings(comparison);
  const auto [markup, note] =
      excerpt(indexes.size(), [&](std::size_t i) { return part(indexes[i]); });
  return markup.empty() ? "" : only_the_costliest_note(comparison) + markup + note;
}

std::string only_the_costliest_note(const Comparison& comparison) {
  const std::size_t shown = detailed_pairings(comparison).size();
  if (shown == comparison.pairings.size()) return {};
  return fmt::format(
      "<p class=faint>These are the {} costliest of {} comparisons. --machine NAME gives any "
      "other.</p>",
      shown, comparison.pairings.size());
}

std::string table(const Table& content) {
  const auto row = [&](const std::vector<std::string>& cells, const char* tag) {
    std::string text = "<tr>";
    for (std::size_t i = 0; i < cells.size(); ++i) {
      text += fmt::format("<{0}{1}>{2}</{0}>", tag, content.alignment[i] == 'r' ? " class=r" : "",
                          escaped(cells[i]));
    }
    return text + "</tr>\n";
  };
  const auto [rows, note] = excerpt(
      content.lines.size(), [&](std::size_t i) { return row(content.lines[i].cells, "td"); });
  return "<div class=scroll><table><thead>" + row(content.header, "th") + "</thead><tbody>" + rows +
         "</tbody></table></div>\n" + note;
}

std::string list(const std::vector<std::string>& items) {
  const auto [markup, note] =
      excerpt(items.size(), [&](std::size_t i) { return "<li>" + escaped(items[i]) + "</li>\n"; });
  return items.empty() ? "" : "<ul>" + markup + "</ul>" + note;
}

std::string blocks(const Page& page) {
  const auto [markup, note] = excerpt(page.size(), [&](std::size_t i) -> std::string {
    const Block& block = page[i];
    if (const auto* heading = std::get_if<Heading>(&block))
      return "<h3>" + escaped(heading->text) + "</h3>";
    if (const auto* paragraph = std::get_if<Paragraph>(&block))
      return "<p>" + escaped(paragraph->text) + "</p>";
    if (const auto* line = std::get_if<ShellLine>(&block))
      return "<p><code>" + escaped(line->text) + "</code></p>";
    if (const auto* content = std::get_if<Table>(&block)) return table(*content);
    const auto* bullets = std::get_if<Bullets>(&block);
    if (bullets == nullptr || is_empty(block)) return {};
    return "<p>" + escaped(bullets->title) + ":</p>" + list(bullets->items);
  });
  return markup + note;
}

std::string figure(const charts::Chart& chart) {
  return "<figure>" + charts::as_svg(chart) + "</figure>\n";
}

std::string chart_grid(std::size_t count, const std::function<std::string(std::size_t)>& piece) {
  const auto [markup, note] = excerpt(count, piece);
  return markup.empty() ? "" : "<div class=charts>" + markup + "</div>" + note;
}

std::vector<std::string> pairing_names(const Comparison& comparison) {
  std::set<std::string_view> machines;
  std::set<std::string_view> configurations;
  for (const Pairing& pairing : comparison.pairings) {
    machines.insert(pairing.machine);
    if (!pairing.attributed) configurations.insert(pairing.configuration);
  }
  std::vector<std::string> names;
  names.reserve(comparison.pairings.size());
  for (const Pairing& pairing : comparison.pairings) {
    std::string name = configurations.size() == 1 ? pairing.machine : pairing.configuration;
    if (configurations.size() > 1 && machines.size() > 1) name.insert(0, pairing.machine + ": ");
    names.push_back(marked_name(name, pairing.emulated));
  }
  return names;
}

RowsByTest rows_by_test(const Comparison& comparison) {
  RowsByTest rows;
  for (const std::size_t i : detailed_pairings(comparison)) {
    if (comparison.pairings[i].attributed) continue;
    for (const auto& row : comparison.pairings[i].rows)
      rows[row.test].push_back({.pairing = i, .row = &row});
  }
  return rows;
}

}  // namespace mitsuite::html
