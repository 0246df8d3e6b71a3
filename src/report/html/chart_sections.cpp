#include <fmt/format.h>

#include <set>

#include "report/charts/cause_charts.h"
#include "report/html/markup.h"
#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite::html {
namespace {

std::string raw_trials(const Result& result, const Test& test,
                       const std::set<std::string>& machines) {
  Table trials{"lllrl", {"machine", "configuration", "measurement", "score", "trials"}};
  for (const auto& sample : test.samples) {
    const Visit& visit = result.visits[sample.visit];
    if (!machines.contains(visit.versioned_machine())) continue;
    std::vector<std::string> values;
    values.reserve(sample.trials.size());
    for (const auto& trial : sample.trials)
      values.push_back(trial.value ? plain_number(*trial.value, 6) : "failed: " + trial.error);
    const auto score = sample.score();
    trials.lines.push_back(
        {{visit.versioned_machine(), visit.configuration,
          visit.round > 0 ? fmt::format("round {}", visit.round) : visit.id.substr(0, 8),
          score ? score_text(*score) : "", join(values)}});
  }
  return "<details><summary>Raw trials</summary>" + table(trials) + "</details>";
}

}  // namespace

std::string test_charts(const Comparison& comparison, const charts::TestCharts& charts,
                        const std::vector<std::size_t>& tests) {
  std::set<std::string> machines;
  for (const std::size_t index : detailed_pairings(comparison))
    machines.insert(comparison.pairings[index].machine);
  return chart_grid(tests.size(), [&](std::size_t i) {
    return fmt::format(
        "<div class=test>{}{}</div>\n", figure(charts.chart_of(tests[i])),
        raw_trials(*comparison.result, comparison.result->tests[tests[i]], machines));
  });
}

std::string sweeps(const Comparison& comparison) {
  return for_detailed_pairings(comparison, [&](std::size_t index) {
    const Pairing& pairing = comparison.pairings[index];
    return chart_grid(pairing.attributed ? 0 : pairing.sweeps.size(), [&](std::size_t i) {
      return figure(charts::sweep_chart(comparison, pairing, pairing.sweeps[i]));
    });
  });
}

std::string activity_charts(const Comparison& comparison) {
  const std::string text = for_detailed_pairings(comparison, [&](std::size_t index) -> std::string {
    const Pairing& pairing = comparison.pairings[index];
    if (pairing.attributed) return {};
    const auto all = charts::activity_charts(comparison, pairing);
    return chart_grid(all.size(), [&](std::size_t i) { return figure(all[i]); });
  });
  if (text.empty()) return {};
  return fmt::format(
      "<p class=faint>Most protections do their work on the way into and out of the kernel. Each "
      "mark is a test, at its rate under {}.</p>{}",
      escaped(comparison.baseline), text);
}

}  // namespace mitsuite::html
