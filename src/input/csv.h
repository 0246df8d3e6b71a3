#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// CSV as spreadsheets and people save it.
namespace mitsuite {

struct CsvRow {
  std::size_t line = 0;
  std::vector<std::string> cells;  // Trimmed, and without the empty ones at the end.

  std::string cell(std::size_t column) const { return column < cells.size() ? cells[column] : ""; }
};

struct CsvTable {
  char separator = ',';
  CsvRow header;                    // In lower case.
  std::vector<std::string> titles;  // The header's cells as they are written.
  std::vector<CsvRow> rows;
  std::vector<std::size_t> commented_out;  // The lines of comments that look like rows.

  std::optional<std::size_t> column(std::string_view name) const;
};

// Finds the separator and the header: the first line for which `is_header` holds, given a table
// that has only that line. Nothing if there is none. Skips titles above the header, blank rows,
// comments and repeats of the header. Throws InputError with the line.
std::optional<CsvTable> read_csv(std::string_view text,
                                 const std::function<bool(const CsvTable&)>& is_header,
                                 const std::string& source);

enum class DecimalMark { unknown, point, comma };
constexpr auto enum_names(DecimalMark /*unused*/) {
  return std::array{"unknown", "point", "comma"};
}

// Reads one column as numbers, with one decimal mark throughout; an empty cell gives nothing. Where
// `mark` is unknown and the values do not show it, throws InputError rather than guess.
std::vector<std::optional<double>> read_number_column(const CsvTable& table, std::size_t column,
                                                      DecimalMark mark, const std::string& source);

// The rows in which an unquoted comma seems to have split a number, as in 12,500, so that its end
// stands in the next column. `next_holds_numbers` says that numbers are expected there anyway.
std::vector<const CsvRow*> rows_with_split_number(const CsvTable& table, std::size_t column,
                                                  bool next_holds_numbers);

}  // namespace mitsuite
