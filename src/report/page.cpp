#include "report/page.h"

#include <algorithm>

namespace mitsuite {

void Table::drop_empty_columns() {
  for (std::size_t column = header.size(); column-- > 0;) {
    const auto is_blank = [&](const Line& line) { return line.cells.at(column).empty(); };
    if (!std::ranges::all_of(lines, is_blank)) continue;
    const auto place = static_cast<std::ptrdiff_t>(column);
    alignment.erase(column, 1);
    header.erase(header.begin() + place);
    for (Line& line : lines) line.cells.erase(line.cells.begin() + place);
    std::erase(optional_columns, column);
    for (std::size_t& other : optional_columns) other -= other > column ? 1 : 0;
  }
}

}  // namespace mitsuite
