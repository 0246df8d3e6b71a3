#include "report/html/markup.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/text.h"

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

std::string section(const char* id, const char* title, const std::string& body) {
  return body.empty() ? ""
                      : fmt::format("<section id={}><h2>{}</h2>\n{}</section>\n", id, title, body);
}

std::string pairing_name(const Comparison& comparison, const Pairing& pairing) {
  const auto& all = comparison.pairings;
  const bool one_configuration =
      std::ranges::count(all, pairing.configuration, &Pairing::configuration) == std::ssize(all);
  const bool one_machine =
      std::ranges::count(all, pairing.machine, &Pairing::machine) == std::ssize(all);
  std::string name = one_configuration ? pairing.machine : pairing.configuration;
  if (!one_configuration && !one_machine) name = pairing.machine + ": " + name;
  return pairing.emulated ? name + " (emulated)" : name;
}

RowsByTest rows_by_test(const Comparison& comparison) {
  RowsByTest rows;
  for (std::size_t i = 0; i < comparison.pairings.size(); ++i) {
    for (const auto& row : comparison.pairings[i].rows) {
      rows.try_emplace(row.test, comparison.pairings.size()).first->second[i] = &row;
    }
  }
  return rows;
}

}  // namespace mitsuite::html
