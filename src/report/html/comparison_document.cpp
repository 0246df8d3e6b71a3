#include "report/answers.h"
#include "report/attribution_table.h"
#include "report/circumstances.h"
#include "report/comparison_page.h"
#include "report/html/document.h"
#include "report/html/markup.h"
#include "report/phrases.h"
#include "report/report.h"
#include "report/settings_text.h"
#include "report/sides_text.h"

namespace mitsuite {
namespace {

std::string figure_if_any(const std::optional<charts::Chart>& chart) {
  return chart ? html::figure(*chart) : "";
}

std::string table_if_any(const Table& table) {
  return table.lines.empty() ? "" : html::table(table);
}

html::Document::Section microbenchmark_section(const Comparison& comparison) {
  const auto chart = charts::microbenchmarks_chart(comparison);
  if (!chart) return {};
  return {"microbenchmarks",
          "Microbenchmarks: " + finding_text(comparison.overview->microbenchmarks->estimate),
          html::figure(*chart)};
}

}  // namespace

std::string comparison_html(const Comparison& comparison) {
  const std::vector<const Pairing*> leading = leading_pairings(comparison);
  const auto settings = setting_rows(comparison);
  const bool are_settings_first = is_about_settings(comparison, settings);
  html::Document document{.question = "What the protections cost",
                          .answers = comparison_answers(comparison),
                          .chart = figure_if_any(charts::main_chart(comparison))};
  if (!leading.empty()) document.question = subject_of(*comparison.result, leading).title;
  if (are_settings_first) document.question = settings_title;

  const charts::TestCharts tests(comparison);
  const bool has_machines = charts::MachineBars(comparison).has_several_machines();
  const bool are_machines_first = has_machines && !are_settings_first;
  const std::string services = are_settings_first ? "" : table_if_any(document.answers.table);
  if (!has_machines) document.chart += services;
  html::Document::Section each_test{"tests", "Each test",
                                    html::test_charts(comparison, tests, tests.primary_tests()),
                                    are_machines_first};
  document.sections = {
      {"settings", "Each setting", html::blocks(settings_page(settings)), true},
      {"groups", "Groups", html::blocks(groups_page(comparison)), true},
      std::move(each_test),
      {"services", "Each test's mean over the machines",
       are_machines_first ? figure_if_any(charts::services_chart(comparison)) + services : ""},
      {"configurations", "Each configuration",
       has_machines || are_settings_first ? "" : figure_if_any(charts::machines_chart(comparison))},
      microbenchmark_section(comparison),
      {"other-tests", "Figures that are not in the summary",
       html::test_charts(comparison, tests, tests.secondary_tests())},
      {"switches", "Each protection in each test", html::blocks(attribution_page(comparison))},
      {"costs", "Table of all costs", html::heat_map(comparison, html::rows_by_test(comparison))},
      {"sweeps", "The cost against an option", html::sweeps(comparison)},
      {"why", "Why it costs", html::activity_charts(comparison)},
      {"machines", "Machines and protections", html::machines(comparison)},
      {"reading", "How to read this",
       html::list(reading_notes(comparison)) + html::blocks(more_rounds_advice(comparison))}};
  return html::write_document(std::move(document), comparison);
}

}  // namespace mitsuite
