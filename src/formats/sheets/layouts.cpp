#include "formats/sheets/layouts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "formats/phoronix/identifier_words.h"
#include "formats/sheets/numbers.h"
#include "formats/sheets/split_numbers.h"
#include "model/errors.h"
#include "parsers/pattern.h"
#include "protection/command_line.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr const char* good_tables = R"(A good table has a column for each configuration:
    test,unit,off,default
    Redis GET,requests/s,90000,81000
  or a column for each test:
    configuration,Redis GET (requests/s),build (s)
    off,90000,45
  or a row for each trial:
    machine,configuration,test,unit,value
    db1,off,Redis GET,requests/s,90000)";

bool has_role(const std::vector<Role>& roles, Role role) {
  return std::ranges::count(roles, role) > 0;
}

bool names_usual_configuration(const std::string& title) {
  return !usual_configuration(with_certain_unit(title).name).empty();
}

// Also the configurations that `run` knows, and kernel parameters.
bool names_a_configuration(const std::string& title) {
  static const Pattern built_in(
      "^(?:no-[a-z0-9-]+|ssbd|stibp|current|l1tf-full|l1d-flush-.*|trusted-users)$");
  const std::string name = lower(with_certain_unit(title).name);
  return names_usual_configuration(title) || built_in.found_in(name) ||
         is_protection_parameter(name);
}

bool has_column_for_each_configuration(const std::vector<std::string>& titles,
                                       const std::vector<Role>& roles) {
  if (has_role(roles, Role::configuration) || has_role(roles, Role::value)) return false;
  if (has_role(roles, Role::test)) return titles.size() > 2;
  // The first column is then taken for the tests.
  return roles.front() == Role::open && !names_usual_configuration(titles.front()) &&
         std::ranges::count_if(titles, names_usual_configuration) > 1;
}

bool has_column_for_each_test(const std::vector<std::string>& titles,
                              const std::vector<Role>& roles) {
  const auto has_unit = [](const std::string& title) { return split_off_unit(title).has_value(); };
  return !has_role(roles, Role::test) && !has_role(roles, Role::value) &&
         (has_role(roles, Role::configuration) || titles.front().empty()) &&
         std::ranges::any_of(titles, has_unit);
}

// Turns each score of a wide table into a row of its own.
class Unpivoting {
 public:
  Unpivoting(CsvTable wide, const StatedRoles& stated, const std::string& source)
      : wide_(std::move(wide)),
        roles_(roles_by_title(wide_.titles, stated)),
        by_configuration_(has_column_for_each_configuration(wide_.titles, roles_)),
        source_(source) {
    const Role of_rows = by_configuration_ ? Role::test : Role::configuration;
    if (!has_role(roles_, of_rows)) roles_.front() = of_rows;
  }

  TrialTable run() {
    find_score_columns();
    refuse_split_numbers(wide_, roles_, source_);
    result_.table = {.separator = wide_.separator,
                     .header_line = wide_.header_line,
                     .commented_out = wide_.commented_out};
    for (std::size_t i = 0; i < roles_.size(); ++i) {
      if (roles_[i] != Role::scores && roles_[i] != Role::derived)
        add_column(wide_.titles[i], roles_[i], i);
    }
    for (const Role role :
         {Role::test, Role::configuration, Role::unit, Role::direction, Role::value}) {
      if (!has_role(result_.roles, role)) add_column(name_of(role), role, wide_.titles.size());
    }
    for (const CsvRow& row : wide_.rows) {
      for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (roles_[column] == Role::scores && !row.cells[column].empty()) add_trial(row, column);
      }
    }
    if (result_.table.rows.empty())
      throw InputError(fmt::format("{}:{}: no column holds scores. {}", source_, wide_.header_line,
                                   good_tables));
    return std::move(result_);
  }

 private:
  bool has_a_number(std::size_t column) const {
    static const Pattern number(R"(^\W*\d)");
    return std::ranges::any_of(
        wide_.rows, [&](const CsvRow& row) { return number.found_in(row.cell(column)); });
  }

  bool only_failed(std::size_t column) const {
    return std::ranges::all_of(wide_.rows, [&](const CsvRow& row) {
      return row.cell(column).empty() || marks_a_failure(row.cell(column));
    });
  }

  bool holds_scores(std::size_t column) const {
    const std::string& title = wide_.titles[column];
    if (!by_configuration_) {
      const auto parts = split_off_unit(title);
      return parts && (parts->tells_direction() || roles_[column] == Role::open);
    }
    if (names_a_configuration(title)) return true;
    if (roles_[column] == Role::derived || title.empty()) return false;
    if (!has_a_number(column) && !only_failed(column)) return false;
    // Scores follow the columns that say what a row is.
    const bool describes_the_row =
        std::any_of(roles_.begin() + static_cast<std::ptrdiff_t>(column), roles_.end(),
                    [](Role role) { return role == Role::test || role == Role::unit; });
    if (describes_the_row && std::ranges::any_of(wide_.titles, names_a_configuration)) return false;
    const bool is_like_the_others = with_certain_unit(title).name != title ||
                                    std::ranges::none_of(wide_.titles, names_a_configuration);
    if (is_like_the_others) return true;
    ask_for_role(source_, wide_.header_line, title,
                 "may hold a configuration's scores or an option of the test");
  }

  void find_score_columns() {
    Omission derived{.kind = OmissionKind::derived_columns, .source = source_};
    for (std::size_t i = 0; i < roles_.size(); ++i) {
      if (roles_[i] != Role::open && roles_[i] != Role::derived) continue;
      if (holds_scores(i)) roles_[i] = Role::scores;
      if (roles_[i] == Role::derived && has_a_number(i))
        derived.columns.push_back(valid_text(wide_.titles[i]));
    }
    if (!derived.columns.empty()) result_.omissions.push_back(derived);
  }

  void add_column(const std::string& title, Role role, std::size_t wide_column) {
    result_.table.titles.push_back(title);
    result_.roles.push_back(role);
    wide_columns_.push_back(wide_column);
  }

  void add_trial(const CsvRow& row, std::size_t column) {
    CsvRow& trial = result_.table.rows.emplace_back(CsvRow{.line = row.line});
    for (const std::size_t from : wide_columns_) trial.cells.push_back(row.cell(from));
    const auto cell = [&](Role role) -> std::string& {
      return trial.cells[std::ranges::find(result_.roles, role) - result_.roles.begin()];
    };
    const auto take = [&](const TitleWithUnit& title, Role role) {
      cell(role) = title.name;
      if (!title.unit.empty()) cell(Role::unit) = title.unit;
      if (!title.direction.empty()) cell(Role::direction) = title.direction;
    };
    const std::string& title = wide_.titles[column];
    cell(Role::value) = row.cells[column];
    if (by_configuration_) {
      take(with_certain_unit(title), Role::configuration);
      if (cell(Role::unit).empty()) take(with_certain_unit(cell(Role::test)), Role::test);
    } else {
      take(split_off_unit(title).value_or(TitleWithUnit{.name = title}), Role::test);
    }
  }

  CsvTable wide_;
  std::vector<Role> roles_;
  bool by_configuration_;
  const std::string& source_;
  TrialTable result_;
  std::vector<std::size_t> wide_columns_;  // For each column of the result.
};

// The column that best stands for "value" in a table that has none, or nothing.
std::optional<std::size_t> value_column(const std::vector<std::string>& titles,
                                        const std::vector<Role>& roles) {
  if (has_role(roles, Role::value)) return std::ranges::find(roles, Role::value) - roles.begin();
  for (const char* name : {"mean", "average", "avg", "median", "score", "result"}) {
    const auto found = std::ranges::find(titles, name, lower);
    if (found != titles.end() && roles[found - titles.begin()] == Role::open)
      return found - titles.begin();
  }
  return std::nullopt;
}

// A table of summaries, as in "configuration,runs,mean,stddev". Without a column for it, the file
// names the test.
TrialTable as_summary_table(CsvTable table, const StatedRoles& stated, const std::string& source) {
  static const Pattern statistic(
      R"(^(?:mean|average|avg|median|min|max|n|count|samples|stderr|sem|cv|p\d+)$)");
  std::vector<Role> roles = roles_by_title(table.titles, stated);
  roles[value_column(table.titles, roles).value()] = Role::value;
  for (std::size_t i = 0; i < roles.size(); ++i) {
    if (roles[i] == Role::open && statistic.found_in(lower(table.titles[i])))
      roles[i] = Role::ignore;
  }
  refuse_split_numbers(table, roles, source);
  if (!has_role(roles, Role::test)) {
    for (CsvRow& row : table.rows) {
      row.cells.resize(roles.size());
      row.cells.push_back(valid_text(std::filesystem::path(source).stem().string()));
    }
    table.titles.emplace_back(name_of(Role::test));
    roles.push_back(Role::test);
  }
  return {.table = std::move(table), .roles = std::move(roles)};
}

}  // namespace

void ask_for_role(const std::string& source, std::size_t line, const std::string& title,
                  const std::string& doubt) {
  const std::string name = shorten(valid_text(title), 100);
  throw InputError(fmt::format(
      "{}:{}: the column '{}' {}. Say what it is: --column {}, with option, scores, ignore, "
      "round or machine for ROLE",
      source, line, name, doubt, shell_quote(name + "=ROLE")));
}

TrialTable read_trial_table(std::string_view text, const std::string& source,
                            const StatedRoles& stated) {
  const std::vector<Role> required = {Role::configuration, Role::test, Role::value};
  std::vector<Role> fewest_missing = required;
  std::size_t nearest_line = 1;
  const auto has_row_for_each_trial = [&](const CsvTable& table) {
    const std::vector<Role> roles = roles_by_title(table.titles, stated);
    auto missing = required;
    std::erase_if(missing, [&](Role role) { return has_role(roles, role); });
    if (missing.size() < fewest_missing.size()) {
      fewest_missing = missing;
      nearest_line = table.header_line;
    }
    return missing.empty();
  };
  if (auto table = read_csv(text, has_row_for_each_trial, source)) {
    std::vector<Role> roles = roles_by_title(table->titles, stated);
    if (has_role(roles, Role::scores))
      throw InputError(source + " has a column 'value', so no other column can hold scores");
    refuse_split_numbers(*table, roles, source);
    return {.table = std::move(*table), .roles = std::move(roles)};
  }

  const auto is_wide = [&](const CsvTable& table) {
    const std::vector<Role> roles = roles_by_title(table.titles, stated);
    return has_column_for_each_configuration(table.titles, roles) ||
           has_column_for_each_test(table.titles, roles);
  };
  if (auto table = read_csv(text, is_wide, source))
    return Unpivoting(std::move(*table), stated, source).run();
  const auto is_a_summary = [&](const CsvTable& table) {
    const std::vector<Role> roles = roles_by_title(table.titles, stated);
    return has_role(roles, Role::configuration) && !has_role(roles, Role::scores) &&
           value_column(table.titles, roles);
  };
  if (auto table = read_csv(text, is_a_summary, source))
    return as_summary_table(std::move(*table), stated, source);

  std::vector<std::string> names(fewest_missing.size());
  std::ranges::transform(fewest_missing, names.begin(), [](Role role) { return name_of(role); });
  throw InputError(fmt::format(
      "{}:{}: expected result XML, or CSV with a header that mitsuite knows; it lacks {}. "
      "--column 'TITLE=ROLE' gives a column its role.\n  {}",
      source, nearest_line, join(names), good_tables));
}

}  // namespace mitsuite
