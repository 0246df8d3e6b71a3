#include <algorithm>
#include <array>
#include <numeric>

#include "report/page.h"
#include "report/terminal_text.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr std::size_t column_gap = 2;

std::string toned(std::string text, Table::Tone tone, bool colour) {
  constexpr std::array codes = {"", "\x1B[31m", "\x1B[32m", "\x1B[1m"};
  if (!colour || tone == Table::Tone::plain) return text;
  return codes.at(static_cast<std::size_t>(tone)) + text + "\x1B[0m";
}

// Fits a table to the terminal: first by leaving out repeated names and optional columns, then by
// wrapping the widest columns of text.
class TerminalTable {
 public:
  TerminalTable(const Table& table, const Terminal& terminal)
      : alignment_(table.alignment), terminal_(terminal), widths_(alignment_.size()) {
    lines_.reserve(table.lines.size() + 1);
    if (!table.header.empty()) lines_.push_back({table.header, Table::Tone::strong});
    lines_.insert(lines_.end(), table.lines.begin(), table.lines.end());
    for (auto& line : lines_) {
      line.cells.resize(widths_.size());
      for (std::size_t i = 0; i < widths_.size(); ++i) {
        if (!is_printable_ascii(line.cells[i])) line.cells[i] = terminal_safe(line.cells[i]);
        widths_[i] = std::max(widths_[i], display_width(line.cells[i]));
      }
    }
    if (fits()) return;
    if (table.stacked_from > 0) {
      stacked_from_ = table.stacked_from;
      std::fill(widths_.begin() + static_cast<std::ptrdiff_t>(stacked_from_), widths_.end(), 0);
    }
    shorten_repeated_names();
    if (fits()) return;
    for (const std::size_t column : table.optional_columns) widths_.at(column) = 0;
    narrow_text_columns();
  }

  std::string text() const {
    std::string text;
    for (const auto& line : lines_) {
      if (is_wrapped_) {
        for (const auto& cells : wrapped(line.cells)) text += row_text(cells, line.tone);
      } else {
        text += row_text(line.cells, line.tone);
      }
      if (stacked_from_ > 0 && &line != &lines_.front()) text += stacked_text(line.cells);
    }
    return text;
  }

 private:
  std::string stacked_text(const std::vector<std::string>& cells) const {
    std::string text;
    for (std::size_t i = stacked_from_; i < cells.size(); ++i) {
      if (!cells[i].empty())
        text += wrap_line("  " + lines_.front().cells[i] + ": " + cells[i], terminal_.columns, 2);
    }
    return text;
  }

  bool fits() const {
    const std::size_t shown = widths_.size() - std::ranges::count(widths_, 0);
    const std::size_t cells = std::accumulate(widths_.begin(), widths_.end(), std::size_t{0});
    return terminal_.columns == 0 || cells + column_gap * shown <= terminal_.columns + column_gap;
  }

  // Below "Redis", "Redis, p99 latency" becomes "- p99 latency".
  void shorten_repeated_names() {
    std::string lead = ", ";
    widths_.front() = 0;
    for (auto& line : lines_) {
      std::string& name = line.cells.front();
      if (name.starts_with(lead)) {
        name.replace(0, lead.size(), "- ");
      } else {
        lead = name + ", ";
      }
      widths_.front() = std::max(widths_.front(), display_width(name));
    }
  }

  void narrow_text_columns() {
    constexpr std::size_t narrowest = 8;
    for (std::size_t& width : widths_) width = std::min(width, terminal_.columns + 1);
    while (!fits()) {
      // A figure is better not broken, so its column counts as half as wide.
      const auto claim = [&](std::size_t i) { return widths_[i] / (alignment_[i] == 'r' ? 2 : 1); };
      std::size_t widest = 0;
      for (std::size_t i = 1; i < widths_.size(); ++i) {
        if (claim(i) > claim(widest)) widest = i;
      }
      if (widths_[widest] <= narrowest) break;
      --widths_[widest];
      is_wrapped_ = true;
    }
  }

  std::vector<std::vector<std::string>> wrapped(const std::vector<std::string>& cells) const {
    std::vector<std::vector<std::string>> rows(1, std::vector<std::string>(cells.size()));
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (widths_[i] == 0) continue;
      const std::vector<std::string> pieces = wrap_cell(cells[i], widths_[i]);
      rows.resize(std::max(rows.size(), pieces.size()), std::vector<std::string>(cells.size()));
      for (std::size_t row = 0; row < pieces.size(); ++row) rows[row][i] = pieces[row];
    }
    return rows;
  }

  std::string row_text(const std::vector<std::string>& cells, Table::Tone tone) const {
    std::string row;
    row.reserve(std::accumulate(widths_.begin(), widths_.end(), column_gap * widths_.size()));
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (widths_[i] == 0) continue;
      const std::size_t padding = widths_[i] - std::min(widths_[i], display_width(cells[i]));
      const bool right = alignment_[i] == 'r';
      row.append(right ? padding : 0, ' ').append(cells[i]);
      row.append((right ? 0 : padding) + column_gap, ' ');
    }
    row.erase(row.find_last_not_of(' ') + 1);
    return toned(std::move(row), tone, terminal_.colour) + "\n";
  }

  std::string alignment_;
  Terminal terminal_;
  std::vector<std::size_t> widths_;  // 0 for a column that is not shown.
  std::vector<Table::Line> lines_;
  bool is_wrapped_ = false;
  std::size_t stacked_from_ = 0;
};

class TerminalLayout {
 public:
  explicit TerminalLayout(const Terminal& terminal) : terminal_(terminal) {}

  std::string operator()(const Title& block) const { return (*this)(Heading{block.text}); }
  std::string operator()(const Heading& block) const {
    std::string text = prose(block.text);
    text.pop_back();
    return toned(text, Table::Tone::strong, terminal_.colour) + "\n";
  }
  std::string operator()(const Paragraph& block) const { return prose(block.text); }
  std::string operator()(const Table& block) const {
    return TerminalTable(block, terminal_).text();
  }
  std::string operator()(const ShellLine& block) const {
    return "  " + terminal_safe(block.text) + "\n";
  }

  std::string operator()(const Bullets& block) const {
    std::string text = block.title.empty() ? "" : prose(block.title + ":");
    for (const auto& item : block.items) text += prose((block.title.empty() ? "" : "  ") + item, 2);
    return text;
  }

  std::string operator()(const Answers& block) const {
    Table topics{"ll"};
    for (const auto& [name, sentences, need] : block.topics) {
      for (const auto& sentence : sentences)
        topics.lines.push_back({{&sentence == &sentences.front() ? name + ":" : "", sentence}});
    }
    // The table stands above the headline, which then stays in view however long it is.
    std::string text;
    if (!block.table.lines.empty()) text = (*this)(block.table) + "\n";
    return text + (*this)(Heading{block.headline}) + (*this)(topics);
  }

 private:
  std::string prose(const std::string& text, std::size_t hanging = 0) const {
    return wrap_line(terminal_safe(text), terminal_.columns, hanging);
  }

  Terminal terminal_;
};

}  // namespace

std::string as_terminal_text(const Page& page, const Terminal& terminal) {
  std::string text;
  bool after_heading = false;
  for (const Block& block : page) {
    if (is_empty(block)) continue;
    const bool belongs_to_last = std::holds_alternative<ShellLine>(block) ||
                                 (after_heading && std::holds_alternative<Paragraph>(block));
    if (!text.empty() && !belongs_to_last) text += "\n";
    text += std::visit(TerminalLayout(terminal), block);
    after_heading = std::holds_alternative<Heading>(block);
  }
  return text;
}

}  // namespace mitsuite
