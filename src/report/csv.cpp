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

// Two cells, in percent.
std::string csv_cost_interval(const Estimate& estimate) {
  return csv_interval(estimate.interval ? std::optional(as_costs(*estimate.interval))
                                        : std::nullopt);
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
      "interval_low,interval_high,basis,verdict,primary,emulated,cost_low,cost_high,kind,layout\n";
  for (const auto& pairing : comparison.pairings) {
    const std::string sides = join(
        {csv_text(pairing.machine), csv_text(pairing.configuration), csv_text(pairing.baseline)},
        ",");
    for (const auto& row : pairing.rows) {
      const Test& test = comparison.result->tests[row.test];
      text += fmt::format("{},{},{},{},{},{},{},{},{},{}\n", sides,
                          csv_test(test, comparison.test_names[row.test]), row.score,
                          row.baseline_score, csv_estimate(row.estimate), row.primary,
                          pairing.emulated, csv_cost_interval(row.estimate), name_of(test.kind),
                          test.layout ? name_of(*test.layout) : "");
    }
  }
  return text;
}

std::string diff_csv(const Diff& diff) {
  std::string text =
      "machine,configuration,profile,test,unit,direction,cost_before,cost_after,relative,"
      "interval_low,interval_high,verdict,speed,primary,emulated,points_low,points_high,speed_low,"
      "speed_high,kind\n";
  for (const Change& change : diff.changes()) {
    const Pairing& after = diff.costs.pairings[change.after];
    for (const Change::TestChange& row : change.rows) {
      const Test& test = diff.costs.result->tests[row.test];
      const auto& [cost, speed] = row.shift;
      const std::string costs =
          cost ? fmt::format("{},{},{},{},{}", cost->before.cost_percent(),
                             cost->after.cost_percent(), cost->change.relative,
                             csv_interval(cost->change.interval), name_of(cost->change.verdict()))
               : ",,,,,";
      text += fmt::format("{},{},{},{},{},{},{},{},{},{}\n", csv_text(change.machine),
                          csv_text(after.configuration),
                          csv_test(test, diff.costs.test_names[row.test]), costs,
                          speed ? fmt::format("{}", speed->relative) : "", row.primary,
                          after.emulated, csv_interval(cost ? cost->points() : std::nullopt),
                          csv_interval(speed ? speed->interval : std::nullopt), name_of(test.kind));
    }
  }
  return text;
}

std::string history_csv(const History& history) {
  std::string text =
      "machine,configuration,date,kernel,microcode,source,tests,relative,cost_percent,slowdown,"
      "interval_low,interval_high,basis,verdict,emulated,cost_low,cost_high,missing_tests,new_"
      "build,lasting_change,speed,speed_low,speed_high\n";
  for (const History::Line& line : history.lines) {
    for (const History::Entry& run : line.runs) {
      const Pairing& pairing = history.costs.pairings[run.pairing];
      const auto speed = run.against_earlier().speed;
      text += fmt::format(
          "{},{},{},{},{},{},{},{},{},{},{},{},{},{}\n", csv_text(line.machine),
          csv_text(line.configuration), csv_text(pairing.measured), csv_text(run.kernel),
          csv_text(run.microcode), csv_text(run.source), pairing.summarized_tests,
          pairing.summary ? csv_estimate(*pairing.summary) : ",,,,,,", line.emulated,
          csv_cost_interval(pairing.summary.value_or(Estimate())), run.missing_tests.size(),
          run.has_new_build(), run.lasting_change().is_known(),
          speed ? fmt::format("{},{}", speed->relative, csv_interval(speed->interval)) : ",,");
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
