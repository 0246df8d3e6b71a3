#include <algorithm>

#include "report/answers.h"
#include "report/change_page.h"
#include "report/charts/cost_bars.h"
#include "report/charts/diff_charts.h"
#include "report/charts/history_charts.h"
#include "report/html/document.h"
#include "report/html/markup.h"
#include "report/report.h"

namespace mitsuite {
namespace {

std::string figures(const std::vector<charts::Chart>& all) {
  std::string markup;
  for (const charts::Chart& chart : all) markup += html::figure(chart);
  return markup;
}

}  // namespace

std::string diff_html(const Diff& diff) {
  return html::write_document(
      {.question = "Did the speed or the cost of the protections change?",
       .answers = diff_answers(diff),
       .chart = figures(charts::overview_charts(diff)),
       .sections = {{"tests", "Each test, and what changed", html::blocks(diff_details(diff))}}},
      diff.costs);
}

std::string history_html(const History& history) {
  const History::Line& leading = leading_line(history);
  std::vector<const History::Line*> others;
  for (const History::Line& line : history.lines) {
    if (&line != &leading) others.push_back(&line);
  }
  std::ranges::stable_sort(others, {}, [](const History::Line* line) {
    return line->runs.back().against_earlier().worst();
  });
  const std::vector<std::string> caveats = charts::caveats_of(history.costs);
  const auto figures_of = [&](const History::Line& line) {
    return figures(charts::run_charts(history, line, caveats));
  };
  return html::write_document(
      {.question = "Cost and speed over time",
       .answers = history_answers(history),
       .chart = figures_of(leading),
       .sections = {{"charts", "The other machines, largest rise first",
                     html::chart_grid(others.size(),
                                      [&](std::size_t i) { return figures_of(*others[i]); })},
                    {"runs", "Each run", html::blocks(history_details(history))}}},
      history.costs);
}

}  // namespace mitsuite
