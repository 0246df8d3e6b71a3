#include "formats/sheets/rows.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>
#include <unordered_map>

#include "formats/sheets/numbers.h"
#include "formats/sheets/open_columns.h"
#include "formats/sheets/totals.h"
#include "model/errors.h"
#include "model/visit.h"
#include "text/names.h"
#include "text/text.h"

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

// A spreadsheet may write 1 as 1.0 or 01.
std::string plain_number(const std::string& text) {
  static const RE2 whole(R"(0*(\d+?)(?:[.,]00?)?)");
  std::string digits;
  return RE2::FullMatch(text, whole, &digits) ? digits : text;
}

// Only ISO 8601, since 01/02/2026 may be either of two days. Empty for any other text.
std::string iso_timestamp(const std::string& text) {
  static const RE2 iso(
      R"((\d{4}-[01]\d-[0-3]\d)(?:[T ](\d\d:\d\d)(:\d\d)?(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?)?)");
  std::string day, minute, second;
  if (!RE2::FullMatch(text, iso, &day, &minute, &second)) return {};
  return day + " " + (minute.empty() ? "00:00" : minute) + (second.empty() ? ":00" : second);
}

class TrialRowReader {
 public:
  TrialRowReader(TrialTable trials, const std::string& source)
      : source_(source),
        table_(std::move(trials.table)),
        roles_(std::move(trials.roles)),
        result_{.omissions = std::move(trials.omissions)} {
    for (std::size_t i = 0; i < roles_.size(); ++i) {
      roles_[i] = role_by_content(i);
      if (roles_[i] < Role::trial) columns_[roles_[i]] = i;
    }
  }

  TrialRows read(DecimalMark mark) {
    const auto values = read_number_column(table_, columns_.at(Role::value), mark, source_);
    if (!table_.commented_out.empty()) omit(OmissionKind::commented_rows, table_.commented_out);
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
    read_other_columns();
    leave_out_totals();
    warn_of_failed_trials();
    return std::move(result_);
  }

 private:
  [[noreturn]] void refuse(std::size_t line, const std::string& cause) const {
    throw InputError(fmt::format("{}:{}: {}", source_, line, cause));
  }

  void warn(const std::string& text) { result_.warnings.push_back(source_ + ": " + text); }

  void omit(OmissionKind kind, std::vector<std::size_t> lines) {
    lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
    result_.omissions.push_back({.kind = kind, .source = source_, .lines = std::move(lines)});
  }

  // A title can promise what the cells do not hold.
  Role role_by_content(std::size_t column) const {
    const auto every_cell = [&](const auto& fits) {
      return std::ranges::all_of(table_.rows, [&](const CsvRow& row) {
        return row.cell(column).empty() || fits(row.cell(column));
      });
    };
    const Role role = roles_[column];
    if (role == Role::date &&
        !every_cell([](const auto& cell) { return !iso_timestamp(cell).empty(); }))
      return Role::open;
    if (role == Role::processor && every_cell(is_a_number)) return Role::open;
    if (role != Role::open || !table_.titles[column].empty()) return role;
    // A data frame writes the numbers of its rows under no title.
    std::map<std::string, std::size_t> lines_of;
    const bool numbers_the_rows = std::ranges::all_of(table_.rows, [&](const CsvRow& row) {
      const std::string cell = row.cell(column);
      return cell.empty() ||
             (to_integer(cell) && lines_of.try_emplace(cell, row.line).first->second == row.line);
    });
    return numbers_the_rows ? Role::trial : role;
  }

  void read_other_columns() {
    std::vector<std::string> unused;
    for (std::size_t column = 0; column < roles_.size(); ++column) {
      const std::string title = tidy_name(table_.titles[column]);
      const Role role = roles_[column];
      if (role == Role::remark || role == Role::derived) unused.push_back("'" + title + "'");
      if (role != Role::option && role != Role::open) continue;
      std::vector<std::string> cells;
      cells.reserve(table_.rows.size());
      for (const CsvRow& row : table_.rows)
        cells.push_back(plain_number(tidy_name(row.cell(column))));
      if (role == Role::open) apply_open_column(title, cells, result_.rows, source_);
      for (std::size_t i = 0; role == Role::option && i < cells.size(); ++i) {
        if (!cells[i].empty()) result_.rows[i].options[lower(title)] = cells[i];
      }
    }
    if (unused.empty()) return;
    warn(fmt::format(
        "{} not used: {}. Rows that differ only there are trials of one test, unless you add "
        "--column 'TITLE=option'.",
        unused.size() == 1 ? "this column is" : "these columns are", shorten(join(unused), 300)));
  }

  void leave_out_totals() {
    for (const std::string& total : find_totals(result_.rows)) {
      warn(fmt::format("'{}' is worked out from the other rows, so it is no test.", total));
      std::erase_if(result_.rows, [&](const TrialRow& row) { return row.test == total; });
    }
  }

  void warn_of_failed_trials() {
    std::vector<std::size_t> numbers;
    for (const auto& row : result_.rows) {
      if (!row.value) numbers.push_back(row.line);
    }
    if (numbers.size() == result_.rows.size()) refuse(table_.header_line, "no row has a value");
    if (numbers.empty()) return;
    warn(fmt::format("the value is missing, empty or 0 on {}, which counts as a failed trial.",
                     describe_lines(numbers)));
  }

  std::string cell(Role role) const {
    const auto found = columns_.find(role);
    if (found == columns_.end()) return {};
    std::string text = row_->cell(found->second);
    // Our own CSV guards what a spreadsheet would take for a formula.
    if (text.size() > 1 && text[0] == '\'' && contains("=+-@", text.substr(1, 1))) text.erase(0, 1);
    return tidy_name(text);
  }

  // Names that differ only in letter case are one, spelled as it first was.
  std::string name(Role column) {
    const std::string text = cell(column);
    if (text.empty()) return {};
    Spellings& spellings = spellings_[column];
    if (const auto met = spellings.by_text.find(text); met != spellings.by_text.end())
      return met->second;
    const std::string& first = spellings.by_key.try_emplace(name_key(text), text).first->second;
    spellings.by_text[text] = first;
    if (first != text && (column == Role::test || column == Role::machine)) {
      warn(fmt::format(
          "the {} '{}' on line {} is taken for '{}'. If they are two, give them names that differ "
          "in more than letter case.",
          name_of(column), text, row_->line, first));
    }
    return first;
  }

  std::optional<bool> yes_or_no(Role column) const {
    const std::string text = lower(cell(column));
    if (text.empty()) return std::nullopt;
    const auto number = to_number(replace_all(text, ",", "."));
    if (text == "yes" || text == "true" || number == 1) return true;
    if (text == "no" || text == "false" || number == 0) return false;
    refuse(row_->line,
           fmt::format("the column '{}' takes yes or no, true or false, 1 or 0, not '{}'",
                       name_of(column), cell(column)));
  }

  Direction stated_direction() const {
    const std::string stated = lower(cell(Role::direction));
    if (stated.empty()) return Direction::none;
    if (stated.starts_with("higher") || stated == "hib") return Direction::higher;
    if (stated.starts_with("lower") || stated == "lib") return Direction::lower;
    refuse(row_->line,
           fmt::format("the direction is 'higher' or 'lower', not '{}'", cell(Role::direction)));
  }

  TrialRow read_row(std::optional<double> value) {
    if (value && *value < 0)
      refuse(row_->line, fmt::format("the value '{}' is not above zero", cell(Role::value)));
    if (value == 0) value.reset();  // What a script writes where the tool gave nothing.
    TrialRow row{
        .line = row_->line,
        .machine = name(columns_.contains(Role::machine) ? Role::machine : Role::processor),
        .configuration = name(Role::configuration),
        .profile = name(Role::profile),
        .test = name(Role::test),
        .round = plain_number(name(Role::round)),
        .visit = plain_number(name(Role::visit)),
        .unit = cell(Role::unit),
        .kernel = cell(Role::kernel),
        .date = iso_timestamp(cell(Role::date)),
        .value = value,
        .direction = stated_direction(),
        .primary = yes_or_no(Role::primary),
        .emulated = yes_or_no(Role::emulated).value_or(false)};
    for (const auto& [role, key] : {std::pair(Role::vendor, fact::vendor),
                                    {Role::processor, fact::processor},
                                    {Role::microcode, fact::microcode}}) {
      if (std::string text = name(role); !text.empty()) row.facts[key] = std::move(text);
    }
    return row;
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
    omit(OmissionKind::incomplete_rows, numbers);
    std::erase_if(table_.rows, [&](const CsvRow& row) {
      return !gap_in(result_.rows[&row - table_.rows.data()]).empty();
    });
    std::erase_if(result_.rows, [&](const TrialRow& row) { return !gap_in(row).empty(); });
  }

  // The spelling that stands for each name of one column.
  struct Spellings {
    std::unordered_map<std::string, std::string> by_text, by_key;
  };

  std::string source_;
  CsvTable table_;
  std::vector<Role> roles_;
  std::map<Role, std::size_t> columns_;
  std::map<Role, Spellings> spellings_;
  const CsvRow* row_ = nullptr;
  TrialRows result_;
};

}  // namespace

TrialRows read_trial_rows(TrialTable table, const std::string& source, DecimalMark mark) {
  return TrialRowReader(std::move(table), source).read(mark);
}

}  // namespace mitsuite
