#include "input/csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "model/errors.h"
#include "model/text.h"

namespace mitsuite {
namespace {

constexpr char dos_end_mark = '\x1A';

class CsvScanner {
 public:
  CsvScanner(std::string_view text, char separator, std::size_t first_line)
      : rest_(text), separator_(separator), line_(first_line) {}

  bool done() const { return rest_.empty(); }
  bool left_a_quote_open() const { return quote_open_; }

  std::size_t fields_in_last_row() const { return fields_; }

  // Whether the next row starts with an unquoted comment mark.
  bool at_comment() const {
    const auto row = rest_.substr(std::min(rest_.find_first_not_of(' '), rest_.size()));
    return row.starts_with('#') || row.starts_with("//") || row.starts_with("```");
  }

  std::size_t line() const { return line_; }

  // Returns the line that it skips. Quotes mean nothing in it.
  std::string_view skip_line() {
    const std::string_view skipped = rest_.substr(0, rest_.find_first_of("\r\n"));
    rest_.remove_prefix(skipped.size());
    end_line();
    return skipped;
  }

  // Past `width` cells, only the first that holds something is kept.
  CsvRow next_row(std::size_t width) {
    CsvRow row{line_};
    fields_ = 0;
    do {
      ++fields_;
      if (row.cells.size() >= width && rest_.starts_with(separator_)) continue;
      std::string cell = next_cell();
      if (row.cells.size() < width + (cell.empty() ? 0 : 1)) row.cells.push_back(std::move(cell));
    } while (take(separator_));
    end_line();
    return row;
  }

 private:
  void end_line() {
    take('\r');
    take('\n');
    ++line_;
  }

  bool take(char letter) {
    const bool found = rest_.starts_with(letter);
    if (found) rest_.remove_prefix(1);
    return found;
  }

  std::string next_cell() {
    while (take(' ')) {
    }
    std::string cell;
    for (bool quoted = take('"'); quoted;) {
      const auto end = rest_.find('"');
      quote_open_ = end == std::string_view::npos;
      cell += rest_.substr(0, end);
      rest_.remove_prefix(quote_open_ ? rest_.size() : end + 1);
      quoted = take('"');
      if (quoted) cell += '"';
    }
    line_ += std::ranges::count(cell, '\n');
    const auto end =
        std::min(rest_.find_first_of(std::string{separator_, '\r', '\n'}), rest_.size());
    cell += rest_.substr(0, end);
    rest_.remove_prefix(end);
    for (const char* space : {"\u00A0", "\u202F", "\u2009"})
      cell = replace_all(std::move(cell), space, " ");
    for (const char* invisible : {"\u200B", "\uFEFF"})
      cell = replace_all(std::move(cell), invisible, "");
    std::erase(cell, dos_end_mark);
    return std::string(trim(cell));
  }

  std::string_view rest_;
  char separator_;
  std::size_t line_;
  std::size_t fields_ = 0;
  bool quote_open_ = false;
};

CsvTable table_with_header(std::string_view line, char separator, std::size_t number) {
  CsvTable table{separator, CsvScanner(line, separator, number).next_row(line.size() + 1)};
  auto& cells = table.header.cells;
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  table.titles = cells;
  for (auto& cell : cells) cell = lower(cell);
  return table;
}

// Returns the text below the header.
std::optional<std::string_view> find_header(CsvTable& table, std::string_view text,
                                            const std::function<bool(const CsvTable&)>& is_header) {
  constexpr std::size_t searched_bytes = 65536;
  const auto top = lines(text.substr(0, searched_bytes));
  for (std::size_t i = 0; i < top.size(); ++i) {
    for (const char separator : {',', ';', '\t', '|'}) {
      table = table_with_header(top[i], separator, i + 1);
      if (!table.titles.empty() && is_header(table))
        return text.substr(top[i].data() + top[i].size() - text.data());
    }
  }
  return std::nullopt;
}

[[noreturn]] void refuse_row(const std::string& source, const CsvRow& row,
                             const std::string& cause) {
  throw InputError(fmt::format("{}:{}: {}", source, row.line, cause));
}

bool repeats_header(const CsvRow& row, const CsvRow& header) {
  return std::ranges::equal(row.cells, header.cells, {}, lower);
}

bool may_be_a_name(const std::string& cell) {
  return cell.size() > 1 && cell[0] == '#' && cell[1] != '#' && cell[1] != ' ';
}

// "#m" beside rows of "m" was commented out. "#2 query" with no "2 query" may be a test's name, and
// skipping it would hide that test's cost.
void require_plain_comments(const CsvTable& table, std::map<std::string, std::size_t> hashed_names,
                            const std::string& source) {
  if (hashed_names.empty() || table.rows.empty()) return;
  hashed_names.erase("#" + table.header.cells.front());
  for (const auto& row : table.rows) hashed_names.erase("#" + row.cell(0));
  if (!hashed_names.empty()) {
    const auto& [name, line] = *hashed_names.begin();
    refuse_row(source, {.line = line},
               fmt::format("'{}' may be a name or a comment. Put a name in quotes, or a space "
                           "after a comment's '#'",
                           valid_text(name)));
  }
}

enum class Comments { skip, read_as_rows };

// `fewest_fields` tells a row that was commented out from a remark.
void read_rows(CsvTable& table, std::string_view body, Comments comments, std::size_t fewest_fields,
               const std::string& source) {
  const std::size_t width = table.header.cells.size();
  std::map<std::string, std::size_t> hashed_names;  // First cells such as "#2", with their lines.
  for (CsvScanner scanner(body, table.separator, table.header.line); !scanner.done();) {
    if (scanner.at_comment()) {
      CsvScanner past_comment = scanner;
      CsvScanner comment(past_comment.skip_line(), table.separator, scanner.line());
      const auto fields = comment.next_row(width).cells;
      const auto filled = fields.size() - std::ranges::count(fields, "");
      const bool like_a_row = filled >= fewest_fields;
      if (comments == Comments::skip || !like_a_row) {
        if (like_a_row) table.commented_out.push_back(scanner.line());
        if (like_a_row && may_be_a_name(fields.front()))
          hashed_names.try_emplace(fields.front(), scanner.line());
        scanner = past_comment;
        continue;
      }
    }
    CsvRow row = scanner.next_row(width);
    if (scanner.left_a_quote_open()) refuse_row(source, row, "a quote is never closed");
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    const bool quoted_remark = row.cells.size() == 1 && row.cells.front().starts_with('#');
    if (row.cells.empty() || quoted_remark || repeats_header(row, table.header)) continue;
    if (row.cells.size() > width) {
      refuse_row(source, row,
                 fmt::format("the row has {} fields and the header {}; a field that holds the "
                             "separator needs quotes",
                             scanner.fields_in_last_row(), width));
    }
    row.cells.shrink_to_fit();
    table.rows.push_back(std::move(row));
  }
  require_plain_comments(table, hashed_names, source);
}

}  // namespace

std::optional<std::size_t> CsvTable::column(std::string_view name) const {
  const auto found = std::ranges::find(header.cells, name);
  return found == header.cells.end() ? std::nullopt
                                     : std::optional<std::size_t>(found - header.cells.begin());
}

std::optional<CsvTable> read_csv(std::string_view text,
                                 const std::function<bool(const CsvTable&)>& is_header,
                                 const std::string& source) {
  CsvTable table;
  const auto body = find_header(table, text, is_header);
  if (!body) return std::nullopt;
  std::set<std::string_view> names;
  for (const auto& name : table.header.cells) {
    if (!name.empty() && names.contains(name))
      refuse_row(source, table.header, fmt::format("the column '{}' stands twice", name));
    names.insert(name);
  }
  const std::size_t fewest_fields = std::min<std::size_t>(4, table.titles.size());
  read_rows(table, *body, Comments::skip, fewest_fields, source);
  if (table.rows.empty()) {
    // Where every row starts with "#", that is how the first column is written: "#1", "#2".
    table.commented_out.clear();
    read_rows(table, *body, Comments::read_as_rows, fewest_fields, source);
  }
  if (table.rows.empty()) refuse_row(source, table.header, "there are no rows below the header");
  return table;
}

}  // namespace mitsuite
