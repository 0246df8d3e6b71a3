#include "formats/sheets/split_numbers.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <unordered_map>

#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

bool holds_values(Role role) { return role == Role::value || role == Role::scores; }

// Whether `second` is more like the rest of `first` than like a cell of its own column.
bool is_like_a_second_half(const std::string& first, const std::string& second, Role role,
                           bool is_unique) {
  static const RE2 head(R"([1-9]\d{0,2}|0)");
  static const RE2 digits(R"(\d+(?:\.\d+)?)");
  static const RE2 thousands(R"(\d{3}(?:\.\d+)?)");
  if (!RE2::FullMatch(first, head) || !RE2::FullMatch(second, digits)) return false;
  if (role == Role::remark) return true;  // After a decimal comma too.
  if (!RE2::FullMatch(second, thousands)) return false;
  if (role == Role::derived) return to_number(second) > to_number(first) || second.starts_with('0');
  if (role == Role::open) return is_unique;
  return (holds_values(role) || role == Role::option) && second.starts_with('0');
}

}  // namespace

void refuse_split_numbers(const CsvTable& table, const std::vector<Role>& roles,
                          const std::string& source) {
  if (table.separator != ',') return;
  for (std::size_t column = 1; column < roles.size(); ++column) {
    if (!holds_values(roles[column - 1])) continue;
    std::unordered_map<std::string, int> counts;
    for (const CsvRow& row : table.rows) ++counts[row.cell(column)];
    for (const CsvRow& row : table.rows) {
      const std::string first = row.cell(column - 1);
      const std::string second = row.cell(column);
      if (!is_like_a_second_half(first, second, roles[column], counts[second] == 1)) continue;
      const std::string title = shorten(valid_text(table.titles[column]), 100);
      throw InputError(fmt::format(
          "{0}:{1}: '{2},{3}' is ambiguous: it may be one number that its comma has split, or {2} "
          "with {3} in the "
          "column '{4}'. Put such numbers in quotes, or write them without commas. If they are "
          "two, add --column {5}",
          source, row.line, first, shorten(second, 40), title, shell_quote(title + "=ignore")));
    }
  }
}

}  // namespace mitsuite
