#include "store/csv_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>
#include <unordered_map>

#include "model/errors.h"
#include "model/names.h"
#include "model/text.h"
#include "store/csv_layouts.h"

namespace mitsuite {
namespace {

// "line 3", "lines 3, 7", "lines 1, 2, 3, 4, 5 and 20 more".
std::string describe_lines(const std::vector<std::size_t>& numbers) {
  constexpr std::size_t most_named = 5;
  std::vector<std::string> named;
  for (std::size_t i = 0; i < std::min(numbers.size(), most_named); ++i)
    named.push_back(std::to_string(numbers[i]));
  const std::size_t rest = numbers.size() - named.size();
  return fmt::format("line{} {}{}", numbers.size() == 1 ? "" : "s", join(named),
                     rest == 0 ? "" : fmt::format(" and {} more", rest));
}

// For a table that has no column for it.
std::string machine_named_after(const std::string& source) {
  constexpr std::size_t longest = 63;
  const std::string stem = std::filesystem::path(source).stem();
  const std::string name = tidy_name(shorten(tidy_name(replace_all(stem, ":", " ")), longest));
  return name.empty() ? "machine" : name;
}

class TrialRowReader {
 public:
  TrialRowReader(TrialTable trials, const std::string& source)
      : source_(source),
        table_(std::move(trials.table)),
        result_{.warnings = std::move(trials.warnings)} {
    for (const auto& name : trial_column_names()) {
      if (const auto column = trial_column(table_, name)) columns_[name] = *column;
    }
  }

  TrialRows read(DecimalMark mark) {
    const auto values = read_number_column(table_, columns_.at("value"), mark, source_);
    warn_of_unused_columns();
    warn_of_split_numbers();
    if (!table_.commented_out.empty()) {
      warn(fmt::format("skipped as commented out: {}. If a name starts with '#', put it in quotes.",
                       describe_lines(table_.commented_out)));
    }
    result_.rows.reserve(table_.rows.size());
    for (std::size_t i = 0; i < table_.rows.size(); ++i) {
      row_ = &table_.rows[i];
      result_.rows.push_back(read_row(values[i]));
    }
    if (std::ranges::all_of(result_.rows, &std::string::empty, &TrialRow::machine)) {
      const std::string machine = machine_named_after(source_);
      for (auto& row : result_.rows) row.machine = machine;
    }
    leave_out_incomplete_rows();
    warn_of_empty_values();
    return std::move(result_);
  }

 private:
  [[noreturn]] void refuse(std::size_t line, const std::string& cause) const {
    throw InputError(fmt::format("{}:{}: {}", source_, line, cause));
  }

  void warn(const std::string& text) { result_.warnings.push_back(source_ + ": " + text); }

  bool is_used(std::size_t column) const {
    return std::ranges::any_of(columns_, [&](const auto& used) { return used.second == column; });
  }

  void warn_of_unused_columns() {
    std::vector<std::string> unused;
    for (std::size_t i = 0; i < table_.header.cells.size(); ++i) {
      const std::string& name = table_.header.cells[i];
      if (!name.empty() && !is_used(i)) unused.push_back("'" + valid_text(name) + "'");
    }
    if (unused.empty()) return;
    warn(fmt::format("{} not used: {}. Rows that differ only there are trials of one test.",
                     unused.size() == 1 ? "this column is" : "these columns are",
                     shorten(join(unused), 300)));
  }

  void warn_of_split_numbers() {
    const std::size_t column = columns_.at("value");
    const auto suspects = rows_with_split_number(table_, column, is_used(column + 1));
    if (suspects.empty()) return;
    std::vector<std::size_t> numbers;
    numbers.reserve(suspects.size());
    for (const CsvRow* row : suspects) numbers.push_back(row->line);
    warn(fmt::format(
        "a comma may have split the value on {0}: {1},{2} is read as {1}. A number that holds a "
        "comma needs quotes.",
        describe_lines(numbers), suspects.front()->cell(column),
        valid_text(suspects.front()->cell(column + 1))));
  }

  void warn_of_empty_values() {
    std::vector<std::size_t> numbers;
    for (const auto& row : result_.rows) {
      if (!row.value) numbers.push_back(row.line);
    }
    if (numbers.size() == result_.rows.size()) refuse(table_.header.line, "no row has a value");
    if (numbers.empty()) return;
    warn(fmt::format("the value is empty on {}, which counts as a failed trial.",
                     describe_lines(numbers)));
  }

  std::string cell(std::string_view column) const {
    const auto found = columns_.find(column);
    if (found == columns_.end()) return {};
    std::string text = row_->cell(found->second);
    // Our own CSV guards what a spreadsheet would take for a formula.
    if (text.size() > 1 && text[0] == '\'' && contains("=+-@", text.substr(1, 1))) text.erase(0, 1);
    return tidy_name(text);
  }

  // Names that differ only in letter case are one, spelled as it first was.
  std::string name(std::string_view column) {
    const std::string text = cell(column);
    if (text.empty()) return {};
    Spellings& spellings = spellings_[column];
    if (const auto met = spellings.by_text.find(text); met != spellings.by_text.end())
      return met->second;
    const std::string& first = spellings.by_key.try_emplace(name_key(text), text).first->second;
    spellings.by_text[text] = first;
    if (first != text && (column == "test" || column == "machine")) {
      warn(fmt::format(
          "the {} '{}' on line {} is taken for '{}'. If they are two, give them names that differ "
          "in more than letter case.",
          column, text, row_->line, first));
    }
    return first;
  }

  // The name of a round or a visit. A spreadsheet may write 1 as 1.0 or 01.
  std::string number_or_name(std::string_view column) {
    const double number = to_number(replace_all(cell(column), ",", ".")).value_or(-1);
    const bool whole = number >= 0 && number < 1e15 && number == std::floor(number);
    return whole ? std::to_string(static_cast<std::int64_t>(number)) : name(column);
  }

  std::optional<bool> yes_or_no(std::string_view column) const {
    const std::string text = lower(cell(column));
    if (text.empty()) return std::nullopt;
    const auto number = to_number(replace_all(text, ",", "."));
    if (text == "yes" || text == "true" || number == 1) return true;
    if (text == "no" || text == "false" || number == 0) return false;
    refuse(row_->line,
           fmt::format("the column '{}' takes yes or no, true or false, 1 or 0, not '{}'", column,
                       cell(column)));
  }

  Direction stated_direction() const {
    const std::string stated = lower(cell("direction"));
    if (stated.empty()) return Direction::none;
    if (stated.starts_with("higher") || stated == "hib") return Direction::higher;
    if (stated.starts_with("lower") || stated == "lib") return Direction::lower;
    refuse(row_->line,
           fmt::format("the direction is 'higher' or 'lower', not '{}'", cell("direction")));
  }

  TrialRow read_row(std::optional<double> value) {
    if (value && *value <= 0)
      refuse(row_->line, fmt::format("the value '{}' is not above zero", cell("value")));
    return {.line = row_->line,
            .machine = name("machine"),
            .configuration = name("configuration"),
            .profile = name("profile"),
            .test = name("test"),
            .round = number_or_name("round"),
            .visit = number_or_name("visit"),
            .vendor = name("vendor"),
            .unit = cell("unit"),
            .value = value,
            .direction = stated_direction(),
            .primary = yes_or_no("primary"),
            .emulated = yes_or_no("emulated").value_or(false)};
  }

  // A stray row that does not say where it belongs is left out. Many such rows are refused: they
  // come from merged cells, and what remained would be a part of the data that nobody chose.
  void leave_out_incomplete_rows() {
    std::set<std::string> numbered_machines;
    for (const auto& row : result_.rows) {
      if (!row.round.empty() || !row.visit.empty()) numbered_machines.insert(row.machine);
    }
    const auto gap_in = [&](const TrialRow& row) -> std::string {
      if (row.machine.empty()) return "the machine is empty";
      if (row.configuration.empty()) return "the configuration is empty";
      if (row.test.empty()) return "the test is empty";
      if (!row.round.empty() || !row.visit.empty() || !numbered_machines.contains(row.machine))
        return {};
      return fmt::format("some rows of '{}' name their round or visit and some do not",
                         row.machine);
    };
    std::vector<std::size_t> numbers;
    std::string first_gap;
    for (const auto& row : result_.rows) {
      const std::string gap = gap_in(row);
      if (gap.empty()) continue;
      if (numbers.empty()) first_gap = gap;
      numbers.push_back(row.line);
    }
    if (numbers.empty()) return;
    const std::size_t most_left_out = std::max<std::size_t>(1, result_.rows.size() / 100);
    if (numbers.size() > most_left_out || numbers.size() == result_.rows.size())
      refuse(numbers.front(), first_gap);
    warn(fmt::format("left out as incomplete: {}. On line {}, {}.", describe_lines(numbers),
                     numbers.front(), first_gap));
    std::erase_if(result_.rows, [&](const TrialRow& row) { return !gap_in(row).empty(); });
  }

  // The spelling that stands for each name of one column.
  struct Spellings {
    std::unordered_map<std::string, std::string> by_text, by_key;
  };

  std::string source_;
  CsvTable table_;
  std::map<std::string, std::size_t, std::less<>> columns_;
  std::map<std::string_view, Spellings> spellings_;
  const CsvRow* row_ = nullptr;
  TrialRows result_;
};

}  // namespace

TrialRows read_trial_rows(std::string_view text, const std::string& source, DecimalMark mark) {
  return TrialRowReader(read_trial_table(text, source), source).read(mark);
}

}  // namespace mitsuite
