#include <fmt/format.h>

#include "report/phrases.h"
#include "report/report.h"
#include "text/text.h"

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

// Two cells.
std::string csv_interval(const std::optional<Interval>& interval) {
  return interval ? fmt::format("{},{}", interval->low, interval->high) : ",";
}

std::string csv_estimate(const Estimate& estimate) {
  return fmt::format("{},{},{},{},{},{}", estimate.relative, estimate.cost_percent(),
                     estimate.slowdown(), csv_interval(estimate.interval), name_of(estimate.basis),
                     name_of(estimate.verdict()));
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
        {csv_text(pairing.machine), csv_text(pairing.configuration), csv_text(pairing.baseline)},
        ",");
    for (const auto& row : pairing.rows) {
      const Test& test = comparison.result->tests[row.test];
      text += fmt::format(
          "{},{},{},{},{},{},{}\n", sides, csv_test(test, comparison.test_names[row.test]),
          row.score, row.baseline_score, csv_estimate(row.estimate), row.primary, pairing.emulated);
    }
  }
  return text;
}

std::string diff_csv(const Diff& diff) {
  std::string text =
      "machine,configuration,profile,test,unit,direction,cost_before,cost_after,relative,"
      "interval_low,interval_high,verdict,speed,primary,emulated\n";
  for (const Change& change : diff.changes) {
    const Pairing& after = diff.costs.pairings[change.after];
    for (const auto& [index, cost, primary, counted_as] : change.rows) {
      const Test& test = diff.costs.result->tests[index];
      text +=
          fmt::format("{},{},{},{},{},{},{},{},{},{},{}\n", csv_text(change.machine),
                      csv_text(after.configuration), csv_test(test, diff.costs.test_names[index]),
                      cost.before.cost_percent(), cost.after.cost_percent(), cost.change.relative,
                      csv_interval(cost.change.interval), name_of(cost.change.verdict()),
                      cost.speed ? fmt::format("{}", *cost.speed) : "", primary, after.emulated);
    }
  }
  return text;
}

std::string history_csv(const History& history) {
  std::string text =
      "machine,configuration,date,kernel,microcode,source,tests,relative,cost_percent,slowdown,"
      "interval_low,interval_high,basis,verdict,emulated\n";
  for (const History::Line& line : history.lines) {
    for (const History::Run& run : line.runs) {
      const Pairing& pairing = history.costs.pairings[run.pairing];
      text += fmt::format("{},{},{},{},{},{},{},{},{}\n", csv_text(line.machine),
                          csv_text(line.configuration), csv_text(pairing.measured),
                          csv_text(run.kernel), csv_text(run.microcode), csv_text(run.source),
                          pairing.summarized_tests, csv_estimate(run.cost), line.emulated);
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
        text += fmt::format("{},{},{},{},{},{},{},{},{}\n", csv_text(visit.versioned_machine()),
                            csv_text(visit.configuration), csv_test(*row.test, row.name), value,
                            round == 0 ? "" : std::to_string(round), csv_text(visit.id),
                            csv_text(visit.fact(fact::vendor)), row.test->primary, visit.emulated);
      }
    }
  }
  return text;
}

}  // namespace mitsuite
