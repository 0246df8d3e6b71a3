#include "formats/sheets/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "model/errors.h"
#include "text/text.h"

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

// Whether a point is a decimal mark though no value shows it: commas between fields go with one.
bool point_is_customary(const CsvTable& table, std::size_t column) {
  const auto has_point_or_nothing = [&](const CsvRow& row) {
    return !is_a_number(row.cell(column)) || contains(row.cell(column), ".");
  };
  if (table.separator == ',') return true;
  return table.separator != ';' && std::ranges::all_of(table.rows, has_point_or_nothing);
}

}  // namespace

bool marks_a_failure(const std::string& cell) {
  static const std::set<std::string> marks = {
      "n/a", "na",   "n.a.",   "nan",   "-nan", "null",    "none",    "-",    "–",
      "—",   "fail", "failed", "error", "#n/a", "#div/0!", "#value!", "#num!"};
  return marks.contains(lower(cell));
}

bool is_a_number(const std::string& cell) {
  return read_with_mark(cell, '.') || read_with_mark(cell, ',');
}

std::vector<std::optional<double>> read_number_column(const CsvTable& table, std::size_t column,
                                                      DecimalMark mark, const std::string& source) {
  const auto refuse = [&](const CsvRow& row, const std::string& cause) {
    throw InputError(fmt::format("{}:{}: the value '{}' {}", source, row.line,
                                 shorten(valid_text(row.cell(column)), 40), cause));
  };
  std::vector<TwoReadings> readings;
  std::string shown_by = "--decimal";
  for (const auto& row : table.rows) {
    const std::string cell = row.cell(column);
    const TwoReadings both{.point = read_with_mark(cell, '.'), .comma = read_with_mark(cell, ',')};
    readings.push_back(both);
    if (cell.empty() || marks_a_failure(cell) || (both.point && both.comma)) continue;
    if (!both.point && !both.comma) refuse(row, "is not a number");
    const DecimalMark shown = both.point ? DecimalMark::point : DecimalMark::comma;
    if (mark == DecimalMark::unknown) {
      mark = shown;
      shown_by = fmt::format("line {}", row.line);
    }
    if (mark != shown) refuse(row, fmt::format("has another decimal mark than {} gives", shown_by));
  }
  const bool point_customary = point_is_customary(table, column);
  std::vector<std::optional<double>> values;
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const auto& [point, comma] = readings[i];
    const CsvRow& row = table.rows[i];
    const bool in_doubt = mark == DecimalMark::unknown && point != comma;
    if (in_doubt && !(point_customary && contains(row.cell(column), "."))) {
      refuse(row,
             fmt::format("is ambiguous: it may be {} or {}. Add --decimal point or --decimal comma",
                         point.value_or(0), comma.value_or(0)));
    }
    values.push_back(mark == DecimalMark::comma ? comma : point);
  }
  return values;
}

}  // namespace mitsuite
