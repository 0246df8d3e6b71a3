#include <fmt/format.h>

#include "report/records/records.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// A leading apostrophe keeps a spreadsheet from running the text as a formula.
std::string csv_cells(const std::optional<std::string>& text) {
  std::string cell = valid_text(text.value_or(""));
  if (!cell.empty() &&
      (contains("\t\r\n", cell.substr(0, 1)) || trim(cell).find_first_of("=+-@") == 0))
    cell.insert(0, "'");
  return cell.find_first_of(",;\"\t\r\n") == std::string::npos
             ? cell
             : '"' + replace_all(cell, "\"", "\"\"") + '"';
}

std::string csv_cells(const std::optional<Interval>& interval) {
  return interval ? fmt::format("{},{}", interval->low, interval->high) : ",";
}

template <typename Number>
std::string csv_cells(const std::optional<Number>& number) {
  return number ? fmt::format("{}", *number) : "";
}
std::string csv_cells(bool truth) { return truth ? "true" : "false"; }
std::string csv_cells(const Record::Nested& /*unused*/) { return {}; }

std::string csv_line(const Record& record, bool is_header) {
  std::vector<std::string> cells;
  for (const Record::Column& column : record.columns) {
    if (!column.is_in_csv) continue;
    if (is_header) {
      const bool is_interval = std::holds_alternative<std::optional<Interval>>(column.cell);
      cells.push_back(is_interval ? fmt::format("{0}_low,{0}_high", column.name)
                                  : std::string(column.name));
    } else {
      cells.push_back(std::visit([](const auto& cell) { return csv_cells(cell); }, column.cell));
    }
  }
  return join(cells, ",") + "\n";
}

}  // namespace

std::string as_csv(const Records& records) {
  std::string text;
  records.tables.front().second([&](const Record& record) {
    if (text.empty()) text = csv_line(record, true);
    text += csv_line(record, false);
  });
  return text.empty() ? csv_line(records.csv_header, true) : text;
}

}  // namespace mitsuite
