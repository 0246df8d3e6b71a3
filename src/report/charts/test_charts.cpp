#include "report/charts/test_charts.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/charts/cost_bars.h"
#include "text/text.h"

namespace mitsuite::charts {
namespace {

// Where the server's time gives a job's cost, that row stands for the job's main test.
const Row* row_that_counts(const Pairing& pairing, const Row& row) {
  const JobLimit* limit = limit_of(pairing.limits, row.test);
  const bool is_displaced =
      limit != nullptr && limit->is_by_server_cpu() && row.test == limit->job.main_test;
  const Row* other = is_displaced ? pairing.row_of(limit->cost.leading.front()) : nullptr;
  return other == nullptr ? &row : other;
}

}  // namespace

TestCharts::TestCharts(const Comparison& comparison)
    : comparison_(comparison), machines_(comparison), caveats_(caveats_of(comparison)) {
  for (const Pairing* pairing : machines_.pairings()) {
    for (const Row& row : pairing->rows)
      members_[row.test].push_back({pairing, row_that_counts(*pairing, row)});
  }
  for (const auto& [test, members] : members_) {
    const std::size_t own = test;
    const bool is_primary = std::ranges::any_of(members, [own](const Member& one) {
      return one.row->primary && one.row->counted_as == own;
    });
    (is_primary ? primary_ : secondary_).push_back(test);
  }
  std::ranges::stable_partition(primary_, [&](std::size_t test) {
    return comparison.result->tests[test].kind == WorkloadKind::application;
  });
}

BarChart TestCharts::chart_of(std::size_t test) const {
  return machines_.pairings().size() == 1 ? scores_chart(test) : costs_chart(test);
}

BarChart TestCharts::costs_chart(std::size_t test) const {
  const std::vector<Test>& tests = comparison_.result->tests;
  const Wording wording = wording_of(tests[test]);
  BarChart chart{.frame = {.title = comparison_.test_names[test],
                           .subtitle = machines_.subtitle(),
                           .axis_title = cost_axis_title(comparison_.baseline, wording)}};
  for (const auto& [pairing, row] : members_.at(test)) {
    Bar bar = cost_bar("", row->summarized ? row->job_cost : row->estimate, wording);
    bar.remark = fmt::format("{} → {} {}", score_text(row->baseline_score), score_text(row->score),
                             unit_text(tests[row->test]));
    chart.bars.push_back(machines_.label(std::move(bar), *pairing));
  }
  rank_bars(chart, machines_.things());
  add_notes(chart, caveats_);
  return chart;
}

BarChart TestCharts::scores_chart(std::size_t test) const {
  const auto& [pairing, counted_row] = members_.at(test).front();
  const Row& row = *pairing->row_of(test);
  const Test& own = comparison_.result->tests[test];
  const Bar cost = cost_bar("", row.estimate, wording_of(own));
  BarChart chart{
      .frame = {.title = comparison_.test_names[test],
                .subtitle = machines_.subtitle(),
                .axis_title = score_axis_title(own),
                .unit = ""},
      .bars = {{.name = pairing->baseline,
                .figure = {.value = row.baseline_score},
                .value = score_text(row.baseline_score),
                .group = pairing->baseline},
               {.name = pairing->configuration,
                .figure = {.value = row.score},
                .value = score_text(row.score),
                .doubt = finding_text(row.estimate, wording_of(own)),
                .remark = cost.figure.interval
                              ? "95% interval: " + cost_interval_text(row.estimate, wording_of(own))
                              : "measured once",
                .group = pairing->configuration}}};
  chart.frame.notes = caveats_;
  if (counted_row != &row) {
    chart.frame.notes.push_back(
        fmt::format("This speed is partly the load generator's. The server itself is {}.",
                    finding_text(counted_row->job_cost)));
  }
  return chart;
}

std::vector<NamedChart> chart_of_each_test(const Comparison& comparison) {
  const TestCharts charts(comparison);
  std::vector<NamedChart> all;
  for (const auto* tests : {&charts.primary_tests(), &charts.secondary_tests()}) {
    for (const std::size_t test : *tests)
      all.push_back({comparison.test_names[test], charts.chart_of(test)});
  }
  return all;
}

}  // namespace mitsuite::charts
