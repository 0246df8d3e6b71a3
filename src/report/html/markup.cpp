#include "report/html/markup.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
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

std::string table(const Table& content) {
  const auto row = [&](const std::vector<std::string>& cells, const char* tag) {
    std::string text = "<tr>";
    for (std::size_t i = 0; i < cells.size(); ++i) {
      text += fmt::format("<{0}{1}>{2}</{0}>", tag, content.alignment[i] == 'r' ? " class=r" : "",
                          escaped(cells[i]));
    }
    return text + "</tr>\n";
  };
  std::string text =
      "<div class=scroll><table><thead>" + row(content.header, "th") + "</thead><tbody>";
  for (const auto& line : content.lines) text += row(line.cells, "td");
  return text + "</tbody></table></div>\n";
}

std::string list(const std::vector<std::string>& items) {
  std::string text;
  for (const auto& item : items) text += "<li>" + escaped(item) + "</li>\n";
  return items.empty() ? "" : "<ul>" + text + "</ul>";
}

std::string blocks(const Page& page) {
  std::string text;
  for (const Block& block : page) {
    if (const auto* heading = std::get_if<Heading>(&block))
      text += "<h3>" + escaped(heading->text) + "</h3>";
    if (const auto* paragraph = std::get_if<Paragraph>(&block))
      text += "<p>" + escaped(paragraph->text) + "</p>";
    if (const auto* line = std::get_if<ShellLine>(&block))
      text += "<p><code>" + escaped(line->text) + "</code></p>";
    if (const auto* content = std::get_if<Table>(&block)) text += table(*content);
    if (const auto* bullets = std::get_if<Bullets>(&block); bullets != nullptr && !is_empty(block))
      text += "<p>" + escaped(bullets->title) + ":</p>" + list(bullets->items);
  }
  return text;
}

std::string track_box(const std::string& classes, double from, double to) {
  return fmt::format(R"(<i class="{}" style="left:{:.1f}%;width:{:.1f}%"></i>)", classes,
                     100 * std::min(from, to), 100 * std::abs(to - from));
}

std::string whisker_classes(bool is_cut_on_the_left, bool is_cut_on_the_right) {
  return fmt::format("span{}{}", is_cut_on_the_left ? " cut-low" : "",
                     is_cut_on_the_right ? " cut-high" : "");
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
  for (std::size_t i = 0; i < comparison.pairings.size(); ++i) {
    if (comparison.pairings[i].attributed) continue;
    for (const auto& row : comparison.pairings[i].rows)
      rows[row.test].push_back({.pairing = i, .row = &row});
  }
  return rows;
}

}  // namespace mitsuite::html
