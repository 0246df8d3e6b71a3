#include "store/csv_layouts.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "model/errors.h"
#include "model/text.h"
#include "model/units.h"
#include "parsers/pattern.h"
#include "phoronix/identifier_words.h"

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

// "Redis GET (requests/s)", or "quality [points, higher is better]".
struct TitleWithUnit {
  std::string name, unit, direction;

  bool tells_direction() const {
    return !direction.empty() || direction_of_unit(unit) != Direction::none;
  }
};

std::optional<TitleWithUnit> split_off_unit(const std::string& title) {
  if (!title.ends_with(')') && !title.ends_with(']')) return std::nullopt;
  const std::size_t start = title.rfind(title.ends_with(')') ? '(' : '[');
  if (start == 0 || start == std::string::npos) return std::nullopt;
  const std::string inside =
      replace_all(title.substr(start + 1, title.size() - start - 2), ";", ",");
  return TitleWithUnit{.name = std::string(trim(title.substr(0, start))),
                       .unit = std::string(trim(before(inside, ","))),
                       .direction = std::string(after(inside, ",").value_or(""))};
}

// Brackets may also be a part of a name, as in "nginx (quick)".
TitleWithUnit with_certain_unit(const std::string& title) {
  const auto parts = split_off_unit(title);
  return parts && parts->tells_direction() ? *parts : TitleWithUnit{.name = title};
}

bool names_usual_configuration(const std::string& title) {
  return !usual_configuration(with_certain_unit(title).name).empty();
}

// A column that was worked out from the others, or one of remarks.
bool is_beside_the_scores(const std::string& title) {
  static const Pattern sign(
      R"(%|Δ|±|\b(?:ratio|relative|delta|diff|difference|change|cost|overhead|slowdown|speedup|)"
      R"(percent|stddev|stdev|sd|notes?|comments?|date)\b)");
  return sign.found_in(lower(title));
}

bool has_trial_column(const CsvTable& table, const std::string& name) {
  return trial_column(table, name).has_value();
}

bool has_column_for_each_configuration(const CsvTable& table) {
  if (has_trial_column(table, "configuration") || has_trial_column(table, "value")) return false;
  if (has_trial_column(table, "test")) return table.titles.size() > 2;
  // The first column is then taken for the tests, whatever its title.
  const auto is_first = [&](const std::string& name) { return trial_column(table, name) == 0U; };
  return !names_usual_configuration(table.titles.front()) &&
         std::ranges::none_of(trial_column_names(), is_first) &&
         std::ranges::count_if(table.titles, names_usual_configuration) > 1;
}

bool has_column_for_each_test(const CsvTable& table) {
  const auto has_unit = [](const std::string& title) { return split_off_unit(title).has_value(); };
  return !has_trial_column(table, "test") && !has_trial_column(table, "value") &&
         (has_trial_column(table, "configuration") || table.titles.front().empty()) &&
         std::ranges::any_of(table.titles, has_unit);
}

// Turns each score of a wide table into a row of its own.
class Unpivoting {
 public:
  Unpivoting(CsvTable wide, const std::string& source) : wide_(std::move(wide)), source_(source) {
    by_configuration_ = has_column_for_each_configuration(wide_);
    for (const auto& name : trial_column_names()) {
      if (const auto column = trial_column(wide_, name)) described_by_[name] = *column;
    }
    described_by_.try_emplace(by_configuration_ ? "test" : "configuration", 0);
  }

  TrialTable run() {
    result_.table = {.separator = wide_.separator,
                     .header = {wide_.header.line, trial_column_names()},
                     .titles = trial_column_names(),
                     .commented_out = wide_.commented_out};
    leave_out_worked_out_rows();
    const std::vector<std::size_t> scores = choose_score_columns();
    for (const CsvRow& row : wide_.rows) {
      for (const std::size_t column : scores) {
        if (!row.cell(column).empty()) add_trial(row, column);
      }
    }
    if (result_.table.rows.empty()) {
      throw InputError(fmt::format("{}:{}: no column holds scores. {}", source_, wide_.header.line,
                                   good_tables));
    }
    return std::move(result_);
  }

 private:
  void leave_out_worked_out_rows() {
    static const Pattern summary("^(?:totals?|sum|average|avg|(?:geo ?|geometric )?mean):?$");
    std::vector<std::string> names;
    std::erase_if(wide_.rows, [&](const CsvRow& row) {
      const std::string name =
          row.cell(described_by_.at(by_configuration_ ? "test" : "configuration"));
      const bool is_worked_out = summary.found_in(lower(name)) ||
                                 summary.found_in(lower(row.cell(0))) ||
                                 (!by_configuration_ && is_beside_the_scores(name));
      if (is_worked_out) names.push_back(name.empty() ? row.cell(0) : name);
      return is_worked_out;
    });
    warn_of("rows are not taken for scores", names);
  }

  bool holds_scores(std::size_t column) const {
    const std::string& title = wide_.titles[column];
    const auto has_number = [&](const CsvRow& row) {
      static const Pattern number(R"(^\W*\d)");
      return number.found_in(row.cell(column));
    };
    if (title.empty() || std::ranges::none_of(wide_.rows, has_number)) return false;
    if (by_configuration_) return !is_beside_the_scores(title);
    const auto parts = split_off_unit(title);
    return parts && (parts->tells_direction() || !is_beside_the_scores(title));
  }

  std::vector<std::size_t> choose_score_columns() {
    std::set<std::size_t> describing;
    for (const auto& [name, column] : described_by_) describing.insert(column);
    std::vector<std::size_t> scores;
    std::vector<std::string> unused;
    std::vector<std::string> unusual;
    for (std::size_t i = 0; i < wide_.titles.size(); ++i) {
      const std::string& title = wide_.titles[i];
      if (describing.contains(i)) continue;
      if (holds_scores(i)) {
        scores.push_back(i);
        if (by_configuration_ && !names_usual_configuration(title)) unusual.push_back(title);
      } else if (!title.empty()) {
        unused.push_back(title);
      }
    }
    warn_of("columns are not taken for scores", unused);
    warn_of("columns are taken for configurations, so remove any that is none", unusual);
    return scores;
  }

  void warn_of(std::string_view what, const std::vector<std::string>& titles) {
    if (titles.empty()) return;
    result_.warnings.push_back(fmt::format("{}: these {}: '{}'.", source_, what,
                                           shorten(valid_text(join(titles, "', '")), 300)));
  }

  void add_trial(const CsvRow& row, std::size_t column) {
    TextMap cells = {{"value", row.cell(column)}};
    for (const auto& [name, place] : described_by_) cells[name] = row.cell(place);
    const auto take = [&](const TitleWithUnit& title, const char* as) {
      cells[as] = title.name;
      if (!title.unit.empty()) cells["unit"] = title.unit;
      if (!title.direction.empty()) cells["direction"] = title.direction;
    };
    const std::string& title = wide_.titles[column];
    if (by_configuration_) {
      take(with_certain_unit(title), "configuration");
      if (cells["unit"].empty()) take(with_certain_unit(cells["test"]), "test");
    } else {
      take(split_off_unit(title).value(), "test");
    }
    CsvRow& trial = result_.table.rows.emplace_back(CsvRow{.line = row.line});
    for (const auto& name : trial_column_names()) trial.cells.push_back(cells[name]);
  }

  CsvTable wide_;
  std::string source_;
  bool by_configuration_ = false;
  std::map<std::string, std::size_t> described_by_;  // The columns that are no scores, by name.
  TrialTable result_;
};

}  // namespace

const std::vector<std::string>& trial_column_names() {
  static const std::vector<std::string> names = {"machine", "configuration", "test",     "profile",
                                                 "unit",    "direction",     "round",    "visit",
                                                 "vendor",  "primary",       "emulated", "value"};
  return names;
}

std::optional<std::size_t> trial_column(const CsvTable& table, const std::string& name) {
  static const TextMap other_names = {{"machine", "host hostname server node"},
                                      {"configuration", "config mitigation"},
                                      {"test", "benchmark workload"}};
  const std::string all = other_names.contains(name) ? name + " " + other_names.at(name) : name;
  for (const auto word : words(all)) {
    for (const std::string& title : {std::string(word), std::string(word) + "s"}) {
      // "mitigations" beside "off" is a configuration, and "nodes" is a count.
      const bool means_other =
          title == "nodes" || (title.starts_with("mitigation") && table.column("off"));
      if (const auto column = table.column(title); column && !means_other) return column;
    }
  }
  return std::nullopt;
}

TrialTable read_trial_table(std::string_view text, const std::string& source) {
  const std::vector<std::string> required = {"configuration", "test", "value"};
  std::vector<std::string> fewest_missing = required;
  std::size_t nearest_line = 1;
  const auto has_row_for_each_trial = [&](const CsvTable& table) {
    auto missing = required;
    std::erase_if(missing, [&](const std::string& name) { return has_trial_column(table, name); });
    if (missing.size() < fewest_missing.size()) {
      fewest_missing = missing;
      nearest_line = table.header.line;
    }
    return missing.empty();
  };
  if (auto table = read_csv(text, has_row_for_each_trial, source)) return {std::move(*table)};

  const auto is_wide = [](const CsvTable& table) {
    return has_column_for_each_configuration(table) || has_column_for_each_test(table);
  };
  if (auto table = read_csv(text, is_wide, source))
    return Unpivoting(std::move(*table), source).run();
  throw InputError(fmt::format(
      "{}:{}: expected result XML, or CSV with a header that mitsuite knows; it lacks {}.\n  {}",
      source, nearest_line, join(fewest_missing), good_tables));
}

}  // namespace mitsuite
