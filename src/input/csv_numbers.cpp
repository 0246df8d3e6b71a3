#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "input/csv.h"
#include "model/errors.h"
#include "model/text.h"

namespace mitsuite {
namespace {

// "1,234,567" and India's "12,34,567" are; "1,23" and "0,123" are not.
bool is_grouped(const std::vector<std::string_view>& groups) {
  const auto digits = [](std::string_view group) {
    return group.find_first_not_of("0123456789") == std::string::npos;
  };
  const auto inner = [](std::string_view group) { return group.size() == 2 || group.size() == 3; };
  return std::ranges::all_of(groups, digits) && !groups.front().empty() &&
         groups.front().size() <= 3 && !groups.front().starts_with('0') &&
         groups.back().size() == 3 && std::all_of(groups.begin() + 1, groups.end(), inner);
}

std::optional<double> read_with_mark(std::string text, char mark) {
  text = replace_all(replace_all(text, "\u2019", "'"), "\u2212", "-");
  if (text.starts_with("=\"") && text.ends_with('"') && text.size() > 2)
    text = text.substr(2, text.size() - 3);
  if (text.starts_with('\'')) text.erase(0, 1);  // A spreadsheet's "this is text".
  const std::string sign = text.starts_with('-') || text.starts_with('+') ? text.substr(0, 1) : "";
  const auto end_of_whole = std::min(text.find_first_of(std::string{mark, 'e', 'E'}), text.size());
  std::string whole = text.substr(sign.size(), end_of_whole - sign.size());
  std::string rest = text.substr(end_of_whole);
  for (const char* separator : {mark == '.' ? "," : ".", " ", "'"}) {
    if (!contains(whole, separator)) continue;
    if (!is_grouped(split(whole, separator))) return std::nullopt;
    whole = replace_all(whole, separator, "");
  }
  if (rest.starts_with(mark)) rest[0] = '.';
  return to_number(sign + whole + rest);
}

struct TwoReadings {
  std::optional<double> point, comma;
};

// With no value to show the mark, the separator may: commas between fields go with a decimal point.
DecimalMark customary_mark(const CsvTable& table, std::size_t column, const std::string& cell) {
  const bool all_alike = std::ranges::all_of(
      table.rows, [&](const CsvRow& row) { return contains(row.cell(column), "."); });
  const bool point =
      contains(cell, ".") && (table.separator == ',' || (table.separator != ';' && all_alike));
  return point ? DecimalMark::point : DecimalMark::unknown;
}

}  // namespace

std::vector<double> read_number_column(const CsvTable& table, std::size_t column, DecimalMark mark,
                                       const std::string& source) {
  const auto refuse = [&](const CsvRow& row, const std::string& cause) {
    throw InputError(fmt::format("{}:{}: the value '{}' {}", source, row.line,
                                 shorten(row.cell(column), 40), cause));
  };
  std::vector<TwoReadings> readings;
  std::string shown_by = "--decimal";
  for (const auto& row : table.rows) {
    const auto& both = readings.emplace_back(
        TwoReadings{read_with_mark(row.cell(column), '.'), read_with_mark(row.cell(column), ',')});
    if (!both.point && !both.comma) refuse(row, "is not a number");
    if (both.point && both.comma) continue;
    const DecimalMark shown = both.point ? DecimalMark::point : DecimalMark::comma;
    if (mark == DecimalMark::unknown)
      std::tie(mark, shown_by) = std::pair(shown, fmt::format("line {}", row.line));
    if (mark != shown) refuse(row, fmt::format("has another decimal mark than {} gives", shown_by));
  }
  std::vector<double> values;
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const auto& [point, comma] = readings[i];
    const CsvRow& row = table.rows[i];
    if (mark == DecimalMark::unknown && point != comma &&
        customary_mark(table, column, row.cell(column)) == mark) {
      refuse(row,
             fmt::format("is ambiguous: it may be {} or {}. Add --decimal point or --decimal comma",
                         point.value_or(0), comma.value_or(0)));
    }
    values.push_back((mark == DecimalMark::comma ? comma : point).value_or(0));
  }
  return values;
}

}  // namespace mitsuite
