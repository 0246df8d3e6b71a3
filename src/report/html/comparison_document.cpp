#include <algorithm>

#include "report/answers.h"
#include "report/attribution_table.h"
#include "report/circumstances.h"
#include "report/comparison_page.h"
#include "report/html/bar_chart.h"
#include "report/html/document.h"
#include "report/html/markup.h"
#include "report/phrases.h"
#include "report/report.h"
#include "report/settings_text.h"
#include "report/sides_text.h"
#include "text/text.h"

namespace mitsuite {
namespace {

html::Bar fleet_bar(const std::string& name, const FleetFigure& figure) {
  html::Bar bar = html::cost_bar(name, figure.estimate);
  if (figure.machines > 1) bar.range = as_costs(figure.range);
  return bar;
}

std::string chart_of_services(const Comparison& comparison, const Answers& answers) {
  if (!comparison.overview) return {};
  const Overview& overview = *comparison.overview;
  html::BarChart chart{.title = marked_name(overview.kind == WorkloadKind::application
                                                ? "What each service pays"
                                                : "What each microbenchmark pays",
                                            overview.overall.emulated)};
  for (const ServiceFigure& service : overview.services)
    chart.bars.push_back(fleet_bar("", service.cost));
  const auto has_column = [&](const char* title) {
    return std::ranges::count(answers.table.header, title, trim) > 0;
  };
  std::string legend = "Cost is the share of the speed that is lost. ";
  if (has_column("CPU/req")) legend += "CPU/req is the server's processor time for a request. ";
  if (has_column("p99")) legend += "One request in a hundred takes longer than p99. ";
  if (has_column("machines")) legend += "Machines is how many more the same work takes. ";
  return html::draw_table(chart, answers.table, legend + answers.legend);
}

html::Document::Section microbenchmark_section(const Comparison& comparison) {
  if (!comparison.overview || !comparison.overview->microbenchmarks) return {};
  html::BarChart chart{
      .title =
          "Speed lost. These single out what the protections slow, and are in no other figure."};
  for (const auto& [test, figure, primary] : comparison.overview->microbenchmark_tests)
    chart.bars.push_back(fleet_bar(comparison.test_names[test], figure));
  return {"microbenchmarks",
          "Microbenchmarks: " + finding_text(comparison.overview->microbenchmarks->estimate),
          html::draw(chart)};
}

std::string chart_of_machines(const Comparison& comparison) {
  const std::vector<std::string> names = html::pairing_names(comparison);
  html::BarChart chart{.title = "Speed lost over each machine's own tests"};
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Pairing& pairing = comparison.pairings[i];
    if (pairing.summary && !pairing.attributed)
      chart.bars.push_back(html::cost_bar(names[i], *pairing.summary));
  }
  return chart.bars.size() > 1 ? html::draw(chart) : "";
}

std::string tests_over_machines(const Comparison& comparison) {
  if (!comparison.overview || comparison.overview->overall.machines < 2) return {};
  return html::table(by_test_table(comparison, comparison.overview->tests));
}

}  // namespace

std::string comparison_html(const Comparison& comparison) {
  const html::RowsByTest rows = html::rows_by_test(comparison);
  const std::vector<const Pairing*> leading = leading_pairings(comparison);
  html::Document document{.question = leading.empty()
                                          ? "What the protections cost"
                                          : subject_of(*comparison.result, leading).title,
                          .answers = comparison_answers(comparison)};
  const auto settings = setting_rows(comparison);
  document.chart =
      (is_about_settings(comparison, settings) ? ""
                                               : chart_of_services(comparison, document.answers)) +
      html::blocks(settings_page(settings));
  document.sections = {
      microbenchmark_section(comparison),
      {"by-test", "Cost by test", tests_over_machines(comparison)},
      {"switches", "Each protection in each test", html::blocks(attribution_page(comparison))},
      {"by-machine", "Cost by machine", chart_of_machines(comparison)},
      {"costs", "Table of all costs", html::heat_map(comparison, rows)},
      {"groups", "Groups", html::blocks(groups_page(comparison))},
      {"tests", "Each test, with a bar for each machine", html::test_bars(comparison, rows)},
      {"sweeps", "Sweeps", html::sweeps(comparison)},
      {"why", "Why it costs", html::activity_charts(comparison)},
      {"machines", "Machines and protections", html::machines(comparison)},
      {"reading", "How to read this",
       html::list(reading_notes(comparison)) + html::blocks(more_rounds_advice(comparison))}};
  return html::write_document(std::move(document), comparison);
}

}  // namespace mitsuite
