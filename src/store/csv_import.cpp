#include "store/csv_import.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "host/identity.h"
#include "model/errors.h"
#include "model/result_editor.h"
#include "model/text.h"
#include "phoronix/identifier_words.h"

namespace mitsuite {
namespace {

class CsvImport {
 public:
  CsvImport(std::string_view text, const std::string& source, DecimalMark mark)
      : source_(source),
        table_(read_csv(text, {"machine", "configuration", "test", "value"}, source)),
        values_(read_number_column(table_, table_.column("value").value_or(0), mark, source)) {}

  Result run() {
    result_.title = std::filesystem::path(source_).stem();
    campaign_ = content_id();
    for (std::size_t i = 0; i < table_.rows.size(); ++i) {
      row_ = &table_.rows[i];
      if (values_[i] <= 0) refuse(fmt::format("the value '{}' is not above zero", cell("value")));
      const std::size_t visit = add_visit();
      const std::size_t test = add_test();
      if (editor_.find_sample(test, visit) == nullptr) editor_.add_sample(test, {visit});
      auto& trials = editor_.find_sample(test, visit)->trials;
      trials.push_back({std::to_string(trials.size() + 1), values_[i]});
    }
    return std::move(result_);
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError(fmt::format("{}:{}: {}", source_, row_->line, cause));
  }

  std::string cell(const char* name) const {
    const auto column = table_.column(name);
    std::string text = column ? row_->cell(*column) : "";
    // Our own CSV guards what a spreadsheet would take for a formula.
    if (text.size() > 1 && text[0] == '\'' && contains("=+-@", text.substr(1, 1))) text.erase(0, 1);
    return valid_text(text);
  }

  // Names that differ only in letter case are one, spelt as it first was.
  std::string name(const char* column, bool required = true) {
    const std::string text = cell(column);
    if (text.empty() && required) refuse(fmt::format("the {} is empty", column));
    return spellings_.try_emplace(column + lower(text), text).first->second;
  }

  // The same rows give the same visits, however the file was saved.
  std::string content_id() {
    std::string content;
    for (std::size_t i = 0; i < table_.rows.size(); ++i) {
      row_ = &table_.rows[i];
      content += fmt::format("{}\n{}\n{}\n{}\n", cell("machine"), cell("configuration"),
                             cell("test"), values_[i]);
    }
    return id_for(lower(content));
  }

  int counting_number(const char* column) const {
    const double number = to_number(replace_all(cell(column), ",", ".")).value_or(-1);
    return number >= 0 && number < 1e9 && number == static_cast<int>(number)
               ? static_cast<int>(number)
               : -1;
  }

  std::size_t add_visit() {
    Visit visit{.machine = name("machine"), .configuration = name("configuration"), .route = "csv"};
    if (const std::string usual = usual_configuration(visit.configuration);
        usual == lower(visit.configuration) ||
        (!usual.empty() && contains(lower(visit.configuration), "mitigat"))) {
      visit.configuration = usual;
    }
    const std::string round = name("round", false);
    const std::string boot = name("visit", false);
    if (round.empty() && boot.empty() && (table_.column("round") || table_.column("visit")))
      blank_rows_.insert(visit.machine);
    if (!round.empty() || !boot.empty()) numbered_rows_.insert(visit.machine);
    if (blank_rows_.contains(visit.machine) && numbered_rows_.contains(visit.machine)) {
      refuse(fmt::format("some rows of '{}' name their round or visit and some do not",
                         visit.machine));
    }
    if (!round.empty()) {
      visit.campaign = campaign_;
      const int number = counting_number("round");
      constexpr int unnumbered =
          1'000'000'000;  // Rounds may be called "a" and "b", or count from 0.
      visit.round = number > 0
                        ? number
                        : rounds_.try_emplace(round, unnumbered + rounds_.size()).first->second;
    }
    visit.sequence = counting_number("visit") + 1;
    visit.emulated = lower(cell("emulated")) == "true" || lower(cell("emulated")) == "yes";
    if (const std::string vendor = name("vendor", false); !vendor.empty())
      visit.facts[fact::vendor] = vendor;
    const std::string key =
        fmt::format("{}\n{}\n{}\n{}", campaign_, visit.label(), visit.round, boot);
    const auto [entry, fresh] = visit_ids_.try_emplace(key);
    if (fresh) entry->second = id_for(key);
    visit.id = entry->second;
    return editor_.add_visit(visit);
  }

  Direction direction() const {
    const std::string stated = lower(cell("direction"));
    if (stated.starts_with("higher") || stated == "hib") return Direction::higher;
    if (stated.starts_with("lower") || stated == "lib") return Direction::lower;
    if (!stated.empty())
      refuse(fmt::format("the direction is 'higher' or 'lower', not '{}'", cell("direction")));
    const Direction implied = direction_of_unit(cell("unit"));
    if (implied == Direction::none) {
      refuse(
          fmt::format("the unit '{}' does not tell which way is better; add a direction column "
                      "with 'higher' or 'lower'",
                      cell("unit")));
    }
    return implied;
  }

  std::size_t add_test() {
    Job job{.profile = name("profile", false), .name = name("test")};
    if (job.profile.empty()) job.profile = job.name;
    job.title = job.profile;
    for (const auto word : words(job.name)) {
      if (const auto value = after(word, "=")) job.options[std::string(before(word, "="))] = *value;
    }
    const Reading reading{"", 0, cell("unit"), direction(), lower(cell("primary")) != "false"};
    const auto known =
        directions_.try_emplace(join({job.profile, job.name, reading.unit}), reading.direction)
            .first;
    if (known->second != reading.direction)
      refuse(fmt::format("an earlier row gives '{}' the other direction", job.name));
    return editor_.add_test(make_test(job, reading));
  }

  std::string source_;
  CsvTable table_;
  std::vector<double> values_;
  const CsvRow* row_ = nullptr;
  std::string campaign_;
  Result result_;
  ResultEditor editor_{result_};
  TextMap spellings_;
  TextMap visit_ids_;
  std::map<std::string, int> rounds_;
  std::map<std::string, Direction> directions_;
  std::set<std::string> blank_rows_;  // Machines, likewise below.
  std::set<std::string> numbered_rows_;
};

}  // namespace

Result read_result_csv(std::string_view text, const std::string& source, DecimalMark mark) {
  return CsvImport(text, source, mark).run();
}

}  // namespace mitsuite
