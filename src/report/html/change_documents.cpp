#include <fmt/format.h>

#include <algorithm>

#include "report/answers.h"
#include "report/change_page.h"
#include "report/html/bar_chart.h"
#include "report/html/cost_chart.h"
#include "report/html/document.h"
#include "report/html/markup.h"
#include "report/phrases.h"
#include "report/report.h"
#include "text/text.h"

namespace mitsuite {
namespace {

html::Bar change_bar(const std::string& name, const CostChange& cost) {
  return {.name = name,
          .figure = {.value = cost.after.cost_percent() - cost.before.cost_percent(),
                     .reach = cost.change.replicated() ? cost.points() : std::nullopt},
          .verdict = cost.change.verdict(),
          .finding = fmt::format("{} to {}", plain_cost_text(cost.before.relative),
                                 plain_cost_text(cost.after.relative))};
}

std::string run_chart(const History& history, const History::Line& line) {
  const std::vector<History::Run>& runs = line.runs;
  const auto place_of = [&](double index) {
    return runs.size() == 1 ? 0.5 : index / static_cast<double>(runs.size() - 1);
  };
  std::vector<const Estimate*> costs;
  costs.reserve(runs.size());
  for (const History::Run& run : runs) costs.push_back(&run.cost);
  html::CostChart chart(costs);
  std::vector<html::CostChart::Point> points;
  constexpr std::size_t most_dates = 4;
  const std::size_t every =
      std::max<std::size_t>(1, (runs.size() + most_dates - 2) / (most_dates - 1));
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const auto index = static_cast<double>(i);
    const std::string date = date_text(history.costs.pairings[runs[i].pairing].measured);
    points.push_back({place_of(index), &runs[i].cost, date + " " + runs[i].kernel});
    const bool is_last = i + 1 == runs.size();
    if (is_last || (i % every == 0 && 2 * (runs.size() - 1 - i) > every))
      chart.add_tick(place_of(index), date);
    for (const Difference& update : runs[i].update)
      chart.add_event(place_of(index - 0.5), shorten(update.what + " " + update.second, 30));
  }
  chart.add_series(0, points, true);
  return "<div><h2>" + html::escaped(line_title(line)) + "</h2>" +
         chart.figure("run, oldest first",
                      "Whiskers are 95% intervals. Dashed lines are updates.") +
         "</div>";
}

}  // namespace

std::string diff_html(const Diff& diff) {
  html::BarChart chart{.title = "Change of cost, in percentage points", .unit = ""};
  for (const Diff::Average& one : diff.tests)
    chart.bars.push_back(change_bar(diff.costs.test_names[one.test.value_or(0)], one.cost));
  return html::write_document(
      {.question = "Did the cost of the protections change?",
       .answers = diff_answers(diff),
       .chart = html::draw(chart),
       .sections = {{"tests", "Each test, and what changed", html::blocks(diff_details(diff))}}},
      diff.costs);
}

std::string history_html(const History& history) {
  std::vector<const History::Line*> by_rise;
  by_rise.reserve(history.lines.size());
  for (const History::Line& line : history.lines) by_rise.push_back(&line);
  std::ranges::stable_sort(by_rise, {}, [](const History::Line* line) {
    const auto change = line->first_to_last ? line->first_to_last->summary : std::nullopt;
    return std::pair(!change, change.value_or(CostChange()).change.relative);
  });
  std::string first;
  std::string others;
  for (const History::Line* line : by_rise)
    (first.empty() ? first : others) += run_chart(history, *line);
  if (!others.empty()) others = "<div class=charts>" + others + "</div>";
  return html::write_document(
      {.question = "The cost of the protections over time",
       .answers = history_answers(history),
       .chart = first,
       .sections = {{"charts", "The other machines, largest rise first", others},
                    {"runs", "Each run", html::blocks(history_details(history))}}},
      history.costs);
}

}  // namespace mitsuite
