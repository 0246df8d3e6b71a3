#pragma once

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
  std::size_t header_line = 0;
  std::vector<std::string> titles;
  std::vector<CsvRow> rows;
  std::vector<std::size_t> commented_out;  // The lines of comments that have a row's cells.
};

// The header is the first row, with any separator, for which `is_header` holds, given a table that
// has only that row. Nothing if there is none. Blank rows, comments and repeats of the header are
// no rows. Throws InputError with the line.
std::optional<CsvTable> read_csv(std::string_view text,
                                 const std::function<bool(const CsvTable&)>& is_header,
                                 const std::string& source);

}  // namespace mitsuite
