#include "store/csv_import.h"

#include <fmt/format.h>

#include <filesystem>
#include <set>
#include <unordered_map>

#include "host/identity.h"
#include "model/errors.h"
#include "model/result_editor.h"
#include "model/text.h"
#include "phoronix/identifier_words.h"
#include "store/csv_rows.h"

namespace mitsuite {
namespace {

// Rounds may be called "a" and "b", or count from 0. Those get numbers from here on.
constexpr int first_unnumbered_round = 1'000'000'000;

std::optional<int> counting_number(const std::string& text) {
  const auto number = to_integer(text);
  if (!number || *number < 0 || *number >= first_unnumbered_round) return std::nullopt;
  return static_cast<int>(*number);
}

// "off" for "OFF" and "No mitigations". "Stock" and "patched" stay: they may be two kernels.
std::string configuration_name(const std::string& written) {
  const std::string usual = usual_configuration(written);
  const bool certain = usual == lower(written) || contains(lower(written), "mitigat");
  return certain && !usual.empty() ? usual : written;
}

// The same rows give the same campaign and visit ids, however the file was saved.
std::string content_id(const std::vector<TrialRow>& rows) {
  std::string content;
  for (const auto& row : rows) {
    content += fmt::format("{}\n{}\n{}\n{}\n", row.machine, row.configuration, row.test,
                           row.value.value_or(0));
  }
  return id_for(lower(content));
}

class CsvImport {
 public:
  CsvImport(TrialRows table, const std::string& source)
      : rows_(std::move(table.rows)),
        campaign_(content_id(rows_)),
        input_{.source = source, .warnings = std::move(table.warnings)} {}

  Input run() {
    input_.result.title = std::filesystem::path(input_.source).stem();
    fill_blanks("unit", &TrialRow::unit);
    fill_blanks("profile", &TrialRow::profile);
    for (const auto& row : rows_) note_test_traits(row);
    visits_.reserve(rows_.size());
    for (const auto& row : rows_) add_trial(row);
    return std::move(input_);
  }

 private:
  // What any row of a test may state for all of them.
  struct TestTraits {
    Direction direction = Direction::none;
    std::optional<bool> primary;
    std::optional<std::size_t> index;  // In the result, once it is there.
  };

  [[noreturn]] void refuse(const TrialRow& row, const std::string& cause) const {
    throw InputError(fmt::format("{}:{}: {}", input_.source, row.line, cause));
  }

  // A blank cell takes what the other rows of its test say, if they agree.
  void fill_blanks(const char* column, std::string TrialRow::* field) {
    std::unordered_map<std::string, std::set<std::string>> stated;
    for (const auto& row : rows_) {
      if (!(row.*field).empty()) stated[row.test].insert(row.*field);
    }
    std::set<std::string> reported;
    for (auto& row : rows_) {
      if (!(row.*field).empty() || stated[row.test].size() != 1) continue;
      row.*field = *stated[row.test].begin();
      if (!row.value || reported.contains(row.test)) continue;
      reported.insert(row.test);
      input_.warnings.push_back(fmt::format(
          "{}: '{}' has no {} on line {}; it is taken to be '{}', as in its other rows.",
          input_.source, row.test, column, row.line, row.*field));
    }
  }

  TestTraits& traits_of(const TrialRow& row) {
    return tests_[row.profile + '\n' + row.test + '\n' + row.unit];
  }

  void note_test_traits(const TrialRow& row) {
    TestTraits& traits = traits_of(row);
    if (traits.direction == Direction::none) traits.direction = row.direction;
    if (!traits.primary) traits.primary = row.primary;
    if (row.direction != Direction::none && row.direction != traits.direction)
      refuse(row, fmt::format("an earlier row gives '{}' the other direction", row.test));
    if (row.primary && row.primary != traits.primary)
      refuse(row, fmt::format("rows disagree on whether '{}' is primary", row.test));
  }

  std::size_t add_test(const TrialRow& row) {
    TestTraits& traits = traits_of(row);
    if (traits.index) return *traits.index;
    if (traits.direction == Direction::none) traits.direction = direction_of_unit(row.unit);
    // A secondary test may be a figure that is only recorded, as `show --format csv` writes it.
    if (traits.direction == Direction::none && traits.primary.value_or(true)) {
      const std::string cause = row.unit.empty()
                                    ? fmt::format("'{}' has no unit to tell", row.test)
                                    : fmt::format("the unit '{}' does not tell", row.unit);
      refuse(row, cause +
                      " which way is better; add a direction column with 'higher' or 'lower', or "
                      "write a column's title as in 'quality (points; higher)'");
    }
    const std::string& profile = row.profile.empty() ? row.test : row.profile;
    Job job{.profile = profile, .title = profile, .name = row.test};
    for (const auto word : words(job.name)) {
      if (const auto value = after(word, "=")) job.options[std::string(before(word, "="))] = *value;
    }
    const Reading reading{
        .unit = row.unit, .direction = traits.direction, .primary = traits.primary.value_or(true)};
    traits.index = editor_.add_test(make_test(job, reading));
    return *traits.index;
  }

  int round_number(const std::string& round) {
    if (round.empty()) return 0;
    if (const int number = counting_number(round).value_or(0); number > 0) return number;
    const int next = first_unnumbered_round + static_cast<int>(unnumbered_rounds_.size());
    return unnumbered_rounds_.try_emplace(round, next).first->second;
  }

  std::size_t add_visit(const TrialRow& row) {
    const std::string cells = join({row.machine, row.configuration, row.round, row.visit}, "\n");
    if (const auto known = visits_.find(cells); known != visits_.end()) return known->second;
    Visit visit{.machine = row.machine,
                .configuration = configuration_name(row.configuration),
                .campaign = row.round.empty() ? "" : campaign_,
                .round = round_number(row.round),
                .route = csv_route,
                .sequence = counting_number(row.visit).value_or(-1) + 1};
    visit.id =
        id_for(fmt::format("{}\n{}\n{}\n{}", campaign_, visit.label(), visit.round, row.visit));
    visits_[cells] = editor_.add_visit(visit);
    return visits_[cells];
  }

  void add_trial(const TrialRow& row) {
    const std::size_t visit_index = add_visit(row);
    Visit& visit = input_.result.visits[visit_index];
    if (row.emulated) visit.emulated = true;
    if (!row.vendor.empty()) visit.facts.try_emplace(fact::vendor, row.vendor);

    const std::size_t test = add_test(row);
    editor_.add_sample(test, {.visit = visit_index});
    auto& trials = editor_.find_sample(test, visit_index)->trials;
    trials.push_back({.id = std::to_string(trials.size() + 1),
                      .value = row.value,
                      .error = row.value ? "" : "no value was recorded"});
  }

  std::vector<TrialRow> rows_;
  std::string campaign_;
  Input input_;
  ResultEditor editor_{input_.result};
  std::unordered_map<std::string, TestTraits> tests_;
  std::unordered_map<std::string, std::size_t> visits_;  // By the cells that name them.
  std::unordered_map<std::string, int> unnumbered_rounds_;
};

}  // namespace

Input read_csv_input(std::string_view text, const std::string& source, DecimalMark mark) {
  return CsvImport(read_trial_rows(text, source, mark), source).run();
}

}  // namespace mitsuite
