#include "formats/phoronix/result_csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "formats/guessed_fields.h"
#include "formats/phoronix/system.h"
#include "formats/sheets/numbers.h"
#include "model/errors.h"
#include "pooling/result_editor.h"
#include "text/names.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// The first two columns have a row's name, and HIB or LIB.
constexpr std::size_t first_system_column = 2;

bool is_score_row(const CsvRow& row) { return row.cell(1) == "HIB" || row.cell(1) == "LIB"; }

ForeignSystem system_in_column(const CsvTable& table, std::size_t column) {
  const std::vector<std::string> hardware_keys = {"Processor", "Motherboard", "Chipset",
                                                  "Memory",    "Disk",        "Graphics",
                                                  "Audio",     "Monitor",     "Network"};
  std::vector<std::string> hardware;
  std::vector<std::string> software;
  for (const CsvRow& row : table.rows) {
    // A test's name ends with its unit.
    if (!row.cell(1).empty() || row.cell(0).ends_with(')') || row.cell(column).empty()) continue;
    auto& parts = std::ranges::count(hardware_keys, row.cell(0)) > 0 ? hardware : software;
    parts.push_back(tidy_name(row.cell(0) + ": " + row.cell(column)));
  }
  return {.identifier = tidy_name(table.titles[column]),
          .hardware = join(hardware),
          .software = join(software)};
}

// "Title - Description (unit)"
Test test_in_row(const CsvRow& row) {
  std::string name = tidy_name(row.cell(0));
  Test test{.direction = row.cell(1) == "HIB" ? Direction::higher : Direction::lower};
  if (const auto start = name.rfind(" ("); start != std::string::npos && name.ends_with(')')) {
    test.unit = name.substr(start + 2, name.size() - start - 3);
    name.resize(start + 1);
  }
  const std::string title(trim(before(name, " - ")));
  const std::string description(after(name, " - ").value_or(""));
  test.profile = title;
  test.name = description.empty() ? title : title + ": " + description;
  test.primary = !description.ends_with(" - Average Latency");
  test.heading = {.title = title,
                  .description = description,
                  .proportion = row.cell(1),
                  .display_format = "BAR_GRAPH"};
  return test;
}

// Row by row. The whole table shares one decimal mark.
std::vector<std::optional<double>> scores_in(const CsvTable& table, DecimalMark mark,
                                             const std::string& source) {
  CsvTable cells{.separator = table.separator};
  for (const CsvRow& row : table.rows) {
    for (std::size_t column = first_system_column; column < table.titles.size(); ++column)
      cells.rows.push_back({row.line, {row.cell(column)}});
  }
  return read_number_column(cells, 0, mark, source);
}

}  // namespace

std::optional<Result> read_phoronix_csv(std::string_view text, const std::string& source,
                                        DecimalMark mark) {
  if (!contains(text, "HIB") && !contains(text, "LIB")) return std::nullopt;
  const auto names_systems = [](const CsvTable& table) {
    return table.titles.size() > first_system_column && table.titles[0].empty() &&
           table.titles[1].empty() && std::ranges::count(table.titles, "") == first_system_column;
  };
  auto table = read_csv(text, names_systems, source);
  if (!table || std::ranges::none_of(table->rows, is_score_row)) return std::nullopt;

  Result result{.title = std::filesystem::path(source).stem()};
  ResultEditor editor(result);
  std::vector<std::size_t> visits;
  for (std::size_t column = first_system_column; column < table->titles.size(); ++column)
    visits.push_back(editor.add_visit(visit_from_foreign(system_in_column(*table, column))));

  std::erase_if(table->rows, [](const CsvRow& row) { return !is_score_row(row); });
  const auto scores = scores_in(*table, mark, source);
  auto score = scores.begin();
  std::map<std::string, int> times_met;
  for (const CsvRow& row : table->rows) {
    // The export leaves out versions and arguments, so two tests may have one name.
    Test test = test_in_row(row);
    test.repeat = times_met[test.key()]++;
    const std::size_t index = editor.add_test(test);
    for (const std::size_t visit : visits) {
      const std::optional<double> value = *score++;
      if (!value) continue;
      const ForeignEntry entry{.value = fmt::format("{}", *value)};
      editor.add_sample(
          index, {.visit = visit, .trials = {{"1", value}}, .stated = value, .foreign = entry});
    }
  }
  if (std::ranges::none_of(scores, &std::optional<double>::has_value))
    throw InputError(fmt::format("{}:{}: no row has a value", source, table->header_line));
  guess_missing_fields(result);
  return result;
}

}  // namespace mitsuite
