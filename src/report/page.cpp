#include "report/page.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "model/text.h"

namespace mitsuite {
namespace {

// East Asian characters and emoji take two columns, and combining accents none.
std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    utf8proc_int32_t code_point = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         std::ssize(text), &code_point);
    width += length > 0 ? utf8proc_charwidth(code_point) : 1;
    text.remove_prefix(std::max<utf8proc_ssize_t>(length, 1));
  }
  return width;
}

std::string toned(const std::string& text, Table::Tone tone, bool colour) {
  constexpr std::array codes = {"", "\x1B[31m", "\x1B[32m", "\x1B[1m"};
  return colour && tone != Table::Tone::plain
             ? codes.at(static_cast<std::size_t>(tone)) + text + "\x1B[0m"
             : text;
}

std::string terminal_table(const Table& table, bool colour) {
  std::vector<Table::Line> all;
  all.reserve(table.lines.size() + 1);
  if (!table.header.empty()) all.push_back({table.header, Table::Tone::strong});
  all.insert(all.end(), table.lines.begin(), table.lines.end());
  std::vector<std::size_t> widths(table.alignment.size());
  std::vector<std::size_t> cell_widths;  // Line by line.
  for (auto& line : all) {
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
      line.cells[i] = terminal_safe(line.cells[i]);
      cell_widths.push_back(display_width(line.cells[i]));
      widths.at(i) = std::max(widths.at(i), cell_widths.back());
    }
  }
  std::string text;
  auto cell_width = cell_widths.begin();
  for (const auto& line : all) {
    std::string row;
    for (std::size_t i = 0; i < line.cells.size(); ++i, ++cell_width) {
      const std::size_t padding = widths[i] - *cell_width;
      const bool right = table.alignment[i] == 'r';
      row.append(right ? padding : 0, ' ')
          .append(line.cells[i])
          .append((right ? 0 : padding) + 2, ' ');
    }
    row.erase(row.find_last_not_of(' ') + 1);
    text.append(toned(row, line.tone, colour)).append("\n");
  }
  return text;
}

std::string markdown_safe(std::string_view raw) {
  const std::string line = terminal_safe(trim(raw));
  std::string text;
  const auto marker = line.find_first_not_of("0123456789");
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::string_view letter = std::string_view(line).substr(i, 1);
    const bool starts_list =
        i == marker && contains(i == 0 ? "+-" : ".)", letter) && line.substr(i + 1, 1) == " ";
    const bool starts_link = line.compare(i, 3, "://") == 0;
    if (letter == "<" || letter == ">" || letter == "&") {
      text += letter == "&" ? "&amp;" : (letter == "<" ? "&lt;" : "&gt;");
    } else {
      text.append(starts_list || starts_link || contains("\\`*_[]|#~$", letter) ? "\\" : "")
          .append(letter);
    }
  }
  return text;
}

std::string markdown_table(const Table& table) {
  const auto row = [](const std::vector<std::string>& cells, bool strong) {
    std::string text = "|";
    for (const auto& cell : cells) {
      const char* mark = strong && !cell.empty() ? "**" : "";
      text.append(" ").append(mark).append(markdown_safe(cell)).append(mark).append(" |");
    }
    return text + "\n";
  };
  std::string text = row(table.header, false) + "|";
  for (const char side : table.alignment) text += side == 'r' ? "--:|" : "---|";
  text += "\n";
  for (const auto& line : table.lines) text += row(line.cells, line.tone == Table::Tone::strong);
  return text;
}

struct TerminalLayout {
  bool colour;

  std::string operator()(const Heading& block) const {
    return toned(terminal_safe(block.text), Table::Tone::strong, colour) + "\n";
  }
  std::string operator()(const Paragraph& block) const { return terminal_safe(block.text) + "\n"; }
  std::string operator()(const Table& block) const { return terminal_table(block, colour); }
  std::string operator()(const Bullets& block) const {
    std::string text = block.title.empty() ? "" : terminal_safe(block.title) + ":\n";
    for (const auto& item : block.items)
      text += (block.title.empty() ? "" : "  ") + terminal_safe(item) + "\n";
    return text;
  }
};

struct MarkdownLayout {
  std::string operator()(const Heading& block) const {
    return "## " + markdown_safe(block.text) + "\n";
  }
  std::string operator()(const Paragraph& block) const { return markdown_safe(block.text) + "\n"; }
  std::string operator()(const Table& block) const { return markdown_table(block); }
  std::string operator()(const Bullets& block) const {
    std::string text = block.title.empty() ? "" : "**" + markdown_safe(block.title) + "**\n\n";
    for (const auto& item : block.items) text += "- " + markdown_safe(item) + "\n";
    return text;
  }
};

// In a terminal, a paragraph stands right below its heading.
template <typename Layout>
std::string lay_out(const Page& page, const Layout& layout, bool tight) {
  std::string text;
  bool after_heading = false;
  for (const auto& block : page) {
    if (const auto* bullets = std::get_if<Bullets>(&block);
        bullets != nullptr && bullets->items.empty())
      continue;
    if (!text.empty() && !(tight && after_heading && std::holds_alternative<Paragraph>(block)))
      text += "\n";
    text += std::visit(layout, block);
    after_heading = std::holds_alternative<Heading>(block);
  }
  return text;
}

}  // namespace

std::string terminal_safe(std::string_view text) {
  if (std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; }))
    return std::string(text);
  std::string line = valid_text(text);
  std::ranges::replace_if(
      line, [](char letter) { return letter == '\n' || letter == '\r' || letter == '\t'; }, ' ');
  // U+202A to U+202E and U+2066 to U+2069 would reorder the rest of the line.
  for (const char last : {'\xAA', '\xAB', '\xAC', '\xAD', '\xAE'})
    line = replace_all(line, std::string("\xE2\x80") + last, "");
  for (const char last : {'\xA6', '\xA7', '\xA8', '\xA9'})
    line = replace_all(line, std::string("\xE2\x81") + last, "");
  return line;
}

std::string as_terminal_text(const Page& page, bool colour) {
  return lay_out(page, TerminalLayout{colour}, true);
}

std::string as_markdown(const Page& page) { return lay_out(page, MarkdownLayout{}, false); }

}  // namespace mitsuite
