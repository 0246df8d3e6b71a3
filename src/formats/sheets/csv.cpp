#include "formats/sheets/csv.h"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <set>
#include <span>

#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

using Lines = std::span<const std::string_view>;

// One row, which takes several lines if a quoted cell has line breaks.
struct CsvRecord {
  std::size_t width = 0;  // Cells past it are only counted.
  std::vector<std::string> cells;
  std::size_t fields = 0;
  std::size_t lines = 0;
  bool is_too_wide = false;
  bool is_complete = false;
};

std::string tidy_cell(std::string cell) {
  for (const char* space : {"\u00A0", "\u202F", "\u2009", "\n"})
    cell = replace_all(std::move(cell), space, " ");
  // The last is the end mark of DOS.
  for (const char* invisible : {"\u200B", "\uFEFF", "\x1A"})
    cell = replace_all(std::move(cell), invisible, "");
  return std::string(trim(cell));
}

void take_field(void* bytes, std::size_t size, void* data) {
  CsvRecord& record = *static_cast<CsvRecord*>(data);
  std::string cell = size == 0 ? "" : tidy_cell({static_cast<const char*>(bytes), size});
  ++record.fields;
  if (record.fields <= record.width) {
    record.cells.push_back(std::move(cell));
  } else if (!cell.empty()) {
    record.is_too_wide = true;
  }
}

void end_record(int /*terminator*/, void* data) {
  static_cast<CsvRecord*>(data)->is_complete = true;
}

// The record that starts at the first of these lines.
CsvRecord split_record(Lines lines, char separator, std::size_t width) {
  csv_parser parser{};
  ::csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> closer(&parser, ::csv_free);
  ::csv_set_delim(&parser, static_cast<unsigned char>(separator));
  ::csv_set_space_func(&parser, [](unsigned char letter) { return letter == ' ' ? 1 : 0; });
  CsvRecord record{.width = width};
  for (; !record.is_complete && record.lines < lines.size(); ++record.lines) {
    for (const std::string_view part : {lines[record.lines], std::string_view("\n")}) {
      // Its buffer grows by a fixed step, which for one huge cell would take quadratic time.
      ::csv_set_blk_size(
          &parser, std::max<std::size_t>({128, ::csv_get_buffer_size(&parser), part.size() / 8}));
      if (::csv_parse(&parser, part.data(), part.size(), take_field, end_record, &record) !=
          part.size())
        throw std::bad_alloc();
    }
  }
  while (!record.cells.empty() && record.cells.back().empty()) record.cells.pop_back();
  return record;
}

[[noreturn]] void refuse_line(const std::string& source, std::size_t line,
                              const std::string& cause) {
  throw InputError(fmt::format("{}:{}: {}", source, line, cause));
}

// Also gives the index of the first line below it.
std::optional<std::pair<CsvTable, std::size_t>> find_header(
    Lines lines, const std::function<bool(const CsvTable&)>& is_header) {
  constexpr std::size_t searched_lines = 200;
  constexpr std::size_t most_header_lines = 100;
  constexpr std::size_t most_columns = 100'000;
  for (std::size_t i = 0; i < std::min(lines.size(), searched_lines); ++i) {
    for (const char separator : {',', ';', '\t', '|'}) {
      const Lines top = lines.subspan(i, std::min(most_header_lines, lines.size() - i));
      const CsvRecord record = split_record(top, separator, most_columns);
      const CsvTable table{.separator = separator, .header_line = i + 1, .titles = record.cells};
      if (record.is_complete && !table.titles.empty() && is_header(table))
        return std::pair(table, i + record.lines);
    }
  }
  return std::nullopt;
}

bool is_comment(std::string_view line) {
  const std::string_view start = trim(line);
  return start.starts_with('#') || start.starts_with("//") || start.starts_with("```");
}

// A remark has fewer cells than any row.
bool has_cells_of_a_row(std::string_view line, const CsvTable& table) {
  const auto cells = split_record({&line, 1}, table.separator, table.titles.size()).cells;
  return cells.size() - std::ranges::count(cells, "") >=
         std::min<std::size_t>(4, table.titles.size());
}

void read_rows(CsvTable& table, Lines lines, std::size_t first, bool has_comments,
               const std::string& source) {
  for (std::size_t i = first; i < lines.size();) {
    const std::size_t number = i + 1;
    const bool is_like_a_row = !is_comment(lines[i]) || has_cells_of_a_row(lines[i], table);
    if (!is_like_a_row || (has_comments && is_comment(lines[i]))) {
      if (is_like_a_row) table.commented_out.push_back(number);
      ++i;
      continue;
    }
    CsvRecord record = split_record(lines.subspan(i), table.separator, table.titles.size());
    i += record.lines;
    if (!record.is_complete) refuse_line(source, number, "a quote is never closed");
    if (record.is_too_wide) {
      refuse_line(source, number,
                  fmt::format("the row has {} fields and the header {}; a field that holds the "
                              "separator needs quotes",
                              record.fields, table.titles.size()));
    }
    const bool is_quoted_remark = record.cells.size() == 1 && record.cells.front().starts_with('#');
    const bool repeats_header = std::ranges::equal(record.cells, table.titles, {}, lower, lower);
    if (record.cells.empty() || is_quoted_remark || repeats_header) continue;
    record.cells.shrink_to_fit();
    table.rows.push_back({number, std::move(record.cells)});
  }
}

}  // namespace

std::optional<CsvTable> read_csv(std::string_view text,
                                 const std::function<bool(const CsvTable&)>& is_header,
                                 const std::string& source) {
  const std::vector<std::string_view> all_lines = lines(text);
  auto found = find_header(all_lines, is_header);
  if (!found) return std::nullopt;
  auto& [table, first_row] = *found;
  std::set<std::string> titles;
  for (const auto& title : table.titles) {
    if (!title.empty() && !titles.insert(lower(title)).second)
      refuse_line(source, table.header_line,
                  fmt::format("the column '{}' appears twice", lower(title)));
  }
  read_rows(table, all_lines, first_row, true, source);
  if (table.rows.empty()) {
    // Where every row starts with "#", that is how the first column is written: "#1", "#2".
    table.commented_out.clear();
    read_rows(table, all_lines, first_row, false, source);
  }
  if (table.rows.empty())
    refuse_line(source, table.header_line, "there are no rows below the header");
  return std::move(table);
}

}  // namespace mitsuite
