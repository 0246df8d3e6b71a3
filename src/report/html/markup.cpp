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

std::vector<std::string> pairing_names(const Comparison& comparison) {
  const auto& all = comparison.pairings;
  const auto all_share = [&](std::string Pairing::*member) {
    return std::ranges::adjacent_find(all, std::ranges::not_equal_to(), member) == all.end();
  };
  const bool one_configuration = all_share(&Pairing::configuration);
  const bool one_machine = all_share(&Pairing::machine);
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Pairing& pairing : all) {
    std::string name = one_configuration ? pairing.machine : pairing.configuration;
    if (!one_configuration && !one_machine) name.insert(0, pairing.machine + ": ");
    names.push_back(pairing.emulated ? name + " (emulated)" : name);
  }
  return names;
}

RowsByTest rows_by_test(const Comparison& comparison) {
  RowsByTest rows;
  for (std::size_t i = 0; i < comparison.pairings.size(); ++i) {
    for (const auto& row : comparison.pairings[i].rows)
      rows[row.test].push_back({.pairing = i, .row = &row});
  }
  return rows;
}

}  // namespace mitsuite::html
