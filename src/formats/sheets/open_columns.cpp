#include "formats/sheets/open_columns.h"

#include <algorithm>
#include <set>

#include "text/text.h"

namespace mitsuite {
namespace {

// One value for each machine and configuration, and not the same for all.
bool describes_the_sides(const std::vector<std::string>& cells, const std::vector<TrialRow>& rows) {
  std::map<std::pair<std::string_view, std::string_view>, std::string_view> by_side;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (by_side.try_emplace({rows[i].machine, rows[i].configuration}, cells[i]).first->second !=
        cells[i])
      return false;
  }
  return std::ranges::count(cells, cells.front()) != std::ssize(cells);
}

// The first row that would lose its other side if the column were an option.
const TrialRow* first_row_left_alone(const std::vector<std::string>& cells,
                                     const std::vector<TrialRow>& rows) {
  using Sides = std::set<std::string_view>;
  std::map<std::pair<std::string_view, std::string_view>, Sides> of_test;
  std::map<std::tuple<std::string_view, std::string_view, std::string_view>, Sides> of_value;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    of_test[{rows[i].machine, rows[i].test}].insert(rows[i].configuration);
    of_value[{rows[i].machine, rows[i].test, cells[i]}].insert(rows[i].configuration);
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const TrialRow& row = rows[i];
    if (of_value[{row.machine, row.test, cells[i]}].size() == 1 &&
        of_test[{row.machine, row.test}].size() > 1)
      return &row;
  }
  return nullptr;
}

}  // namespace

void apply_open_column(const std::string& title, const std::vector<std::string>& cells,
                       std::vector<TrialRow>& rows, const std::string& source) {
  const bool is_a_fact = describes_the_sides(cells, rows);
  if (const TrialRow* alone = is_a_fact ? nullptr : first_row_left_alone(cells, rows))
    ask_for_role(source, alone->line, title,
                 "differs between rows that would otherwise be combined or compared");
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!cells[i].empty())
      (is_a_fact ? rows[i].facts : rows[i].options).emplace(lower(title), cells[i]);
  }
}

}  // namespace mitsuite
