#include "formats/sheets/sheet.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <filesystem>
#include <set>
#include <unordered_map>

#include "formats/guessed_fields.h"
#include "formats/phoronix/identifier_words.h"
#include "formats/sheets/rows.h"
#include "host/identity.h"
#include "model/errors.h"
#include "pooling/result_editor.h"
#include "text/text.h"
#include "text/units.h"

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

std::string arguments_of(const TrialRow& row) {
  std::vector<std::string> pairs;
  for (const auto& [title, value] : row.options) pairs.push_back(title + "=" + value);
  return join(pairs, " ");
}

// What a new run may have changed.
std::string run_stamp(const TrialRow& row) {
  const auto microcode = row.facts.find(fact::microcode);
  return join({std::string(before(row.date, " ")), row.kernel,
               microcode == row.facts.end() ? "" : microcode->second},
              "\n");
}

// The same rows give the same campaign and visit ids, however the file was saved.
std::string content_id(const std::vector<TrialRow>& rows) {
  std::string content;
  for (const auto& row : rows) {
    content += fmt::format("{}\n{}\n{}{}\n{}\n", row.machine, row.configuration, row.test,
                           arguments_of(row), row.value.value_or(0));
  }
  return id_for(lower(content));
}

class SheetReader {
 public:
  SheetReader(TrialRows table, const std::string& source)
      : rows_(std::move(table.rows)),
        campaign_(content_id(rows_)),
        input_{.source = source,
               .result = {.omissions = std::move(table.omissions)},
               .warnings = std::move(table.warnings)} {}

  Input run() {
    input_.result.title = std::filesystem::path(input_.source).stem();
    fill_blanks("unit", &TrialRow::unit);
    fill_blanks("profile", &TrialRow::profile);
    for (const auto& row : rows_) note_test_traits(row);
    for (const auto& row : rows_) {
      if (row.round.empty()) continue;
      sides_of_run_[row.machine + run_stamp(row)].insert(row.configuration);
      sides_of_machine_[row.machine].insert(row.configuration);
    }
    visits_.reserve(rows_.size());
    for (const auto& row : rows_) add_trial(row);
    guess_missing_fields(input_.result);
    for (Visit& visit : input_.result.visits) {
      if (std::string vendor = guess_vendor(visit.fact(fact::processor)); !vendor.empty())
        visit.facts.emplace(fact::vendor, std::move(vendor));
    }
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
    return tests_[row.profile + '\n' + row.test + '\n' + row.unit + '\n' + arguments_of(row)];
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
                      "write a column's title as in 'quality (points; higher)'. Delete a row that "
                      "is no test, such as a total");
    }
    const std::string& profile = row.profile.empty() ? row.test : row.profile;
    Job job{.profile = profile,
            .title = profile,
            .name = row.test,
            .options = row.options,
            .arguments = arguments_of(row)};
    for (const auto word : words(job.name)) {
      if (const auto value = after(word, "=")) job.options[std::string(before(word, "="))] = *value;
    }
    const Reading reading{
        .unit = row.unit, .direction = traits.direction, .primary = traits.primary.value_or(true)};
    Test test = make_test(job, reading);
    test.job.clear();  // A row does not say which other rows are of its job.
    traits.index = editor_.add_test(test);
    return *traits.index;
  }

  int round_number(const std::string& round) {
    if (round.empty()) return 0;
    if (const int number = counting_number(round).value_or(0); number > 0) return number;
    const int next = first_unnumbered_round + static_cast<int>(unnumbered_rounds_.size());
    return unnumbered_rounds_.try_emplace(round, next).first->second;
  }

  // Rounds of another day or kernel are another campaign, unless the sides themselves differ in
  // that.
  std::string campaign_of(const TrialRow& row) {
    if (row.round.empty()) return {};
    const std::string stamp = run_stamp(row);
    const bool is_a_run =
        sides_of_run_[row.machine + stamp].size() > 1 || sides_of_machine_[row.machine].size() == 1;
    return is_a_run && !trim(stamp).empty() ? id_for(campaign_ + stamp) : campaign_;
  }

  std::size_t add_visit(const TrialRow& row) {
    static const RE2 our_id("[0-9a-f]{16}(-\\d+)?");
    const auto processor = row.facts.find(fact::processor);
    const std::string setting(
        trim(run_stamp(row) + (processor == row.facts.end() ? "" : processor->second)));
    const std::string cells =
        join({row.machine, row.configuration, row.round, row.visit, setting}, "\n");
    if (const auto known = visits_.find(cells); known != visits_.end()) return known->second;
    Visit visit{.machine = row.machine,
                .configuration = configuration_name(row.configuration),
                .campaign = campaign_of(row),
                .round = round_number(row.round),
                .route = sheet_route,
                .started = row.date,
                .sequence = counting_number(row.visit).value_or(-1) + 1,
                .state = {.kernel = row.kernel}};
    visit.id = id_for(
        fmt::format("{}\n{}\n{}\n{}{}", campaign_, visit.label(), visit.round, row.visit, setting));
    if (RE2::FullMatch(row.visit, our_id) && !editor_.find_visit(row.visit + exported_visit_suffix))
      visit.id = row.visit + exported_visit_suffix;
    input_.visit_names[visit.id] = row.round + "\n" + row.visit;
    visits_[cells] = editor_.add_visit(visit);
    return visits_[cells];
  }

  void add_trial(const TrialRow& row) {
    const std::size_t visit_index = add_visit(row);
    Visit& visit = input_.result.visits[visit_index];
    if (row.emulated) visit.emulated = true;
    visit.facts.insert(row.facts.begin(), row.facts.end());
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
  std::unordered_map<std::string, std::set<std::string>> sides_of_run_;
  std::unordered_map<std::string, std::set<std::string>> sides_of_machine_;
};

}  // namespace

Input read_sheet(std::string_view text, const std::string& source, const ReadOptions& options) {
  TrialTable table = read_trial_table(text, source, parse_stated_roles(options.columns));
  return SheetReader(read_trial_rows(std::move(table), source, options.decimal), source).run();
}

}  // namespace mitsuite
