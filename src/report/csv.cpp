#include <fmt/core.h>

#include "model/text.h"
#include "report/phrases.h"
#include "report/report.h"

namespace mitsuite {
namespace {

// A leading apostrophe keeps a spreadsheet from running the text as a formula.
std::string csv_text(const std::string& text) {
  std::string cell = valid_text(text);
  if (!cell.empty() &&
      (contains("\t\r\n", cell.substr(0, 1)) || trim(cell).find_first_of("=+-@") == 0))
    cell.insert(0, "'");
  return cell.find_first_of(",;\"\t\r\n") == std::string::npos
             ? cell
             : '"' + replace_all(cell, "\"", "\"\"") + '"';
}

std::string csv_estimate(const Estimate& estimate) {
  const auto& interval = estimate.interval;
  return fmt::format("{},{},{},{},{},{}", estimate.relative, estimate.cost_percent(),
                     estimate.slowdown(),
                     interval ? fmt::format("{},{}", interval->low, interval->high) : ",",
                     name_of(estimate.basis), name_of(estimate.verdict()));
}

std::string csv_test(const Test& test, const std::string& name) {
  return fmt::format("{},{},{},{}", csv_text(test.profile), csv_text(name), csv_text(test.unit),
                     direction_word(test.direction));
}

}  // namespace

std::string comparison_csv(const Comparison& comparison) {
  std::string text =
      "machine,configuration,baseline,profile,test,unit,direction,score,baseline_score,relative,"
      "cost_percent,slowdown,"
      "interval_low,interval_high,basis,verdict,primary,emulated\n";
  for (const auto& pairing : comparison.pairings) {
    const std::string sides = join(
        {csv_text(pairing.machine), csv_text(pairing.configuration), csv_text(comparison.baseline)},
        ",");
    for (const auto& row : pairing.rows) {
      const Test& test = comparison.result->tests[row.test];
      text += fmt::format("{},{},{},{},{},{},{}\n", sides,
                          csv_test(test, comparison.test_names[row.test]), row.score,
                          row.baseline_score, csv_estimate(row.estimate), test.primary,
                          pairing.emulated);
    }
  }
  return text;
}

std::string scores_csv(const Scores& scores) {
  std::string text =
      "machine,configuration,profile,test,unit,direction,value,round,visit,vendor,primary,"
      "emulated\n";
  std::map<std::pair<std::string, int>, std::size_t> rounds;  // Numbered through all campaigns.
  for (const auto& row : scores.rows) {
    for (const Sample* sample : row.samples) {
      const Visit& visit = scores.result->visits[sample->visit];
      const std::size_t round =
          visit.round == 0
              ? 0
              : rounds.try_emplace({visit.campaign, visit.round}, rounds.size() + 1).first->second;
      for (const double value : sample->values()) {
        text += fmt::format("{},{},{},{},{},{},{},{},{}\n", csv_text(visit.machine),
                            csv_text(visit.configuration), csv_test(*row.test, row.name), value,
                            round == 0 ? "" : std::to_string(round), csv_text(visit.id),
                            csv_text(visit.fact(fact::vendor)), row.test->primary, visit.emulated);
      }
    }
  }
  return text;
}

}  // namespace mitsuite
