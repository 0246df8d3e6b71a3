#include <fmt/format.h>

#include <algorithm>

#include "report/answers.h"
#include "report/change_page.h"
#include "report/change_text.h"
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

enum class Plotted { cost, speed };

std::vector<std::string> events_of(const History::Entry& run, Plotted plotted) {
  std::vector<std::string> events = updates_of(run);
  if ((plotted == Plotted::cost ? run.cost : run.speed).lasting_change)
    events.insert(events.begin(), "lasting change");
  if (!run.missing_tests.empty()) events.emplace_back("lacks a test");
  return events;
}

// Empty if no run has that figure.
std::string run_chart(const History& history, const History::Line& line, Plotted plotted) {
  const std::vector<History::Entry>& runs = line.runs;
  const auto place_of = [&](double index) {
    return runs.size() == 1 ? 0.5 : index / static_cast<double>(runs.size() - 1);
  };
  std::vector<const Estimate*> figures;
  std::vector<html::CostChart::Point> points;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const auto& figure =
        plotted == Plotted::cost ? history.pairing_of(runs[i]).summary : runs[i].speed.since_first;
    if (!figure) continue;
    figures.push_back(&*figure);
    points.push_back({place_of(static_cast<double>(i)), &*figure,
                      run_name(history, line, i) + " " + runs[i].kernel});
  }
  if (points.empty()) return {};
  html::CostChart chart(figures);
  constexpr std::size_t most_dates = 4;
  const std::size_t every =
      std::max<std::size_t>(1, (runs.size() + most_dates - 2) / (most_dates - 1));
  std::size_t labels_left = 3;
  for (std::size_t i = runs.size(); i-- > 0;) {
    const auto index = static_cast<double>(i);
    if (i + 1 == runs.size() || (i % every == 0 && 2 * (runs.size() - 1 - i) > every))
      chart.add_tick(place_of(index), shorten(run_name(history, line, i), 20));
    const std::vector<std::string> events = events_of(runs[i], plotted);
    if (events.empty()) continue;
    chart.add_event(place_of(index), labels_left > 0 ? shorten(join(events), 40) : "");
    labels_left -= labels_left > 0 ? 1 : 0;
  }
  chart.add_series(plotted == Plotted::cost ? 0 : 1, points, true);
  return fmt::format(
      "<div class=runs><h2>{1} <span class=faint>{0}</span></h2>{2}</div>",
      html::escaped(line_title(line)),
      plotted == Plotted::cost ? "The cost" : "Speed lost since the first run",
      chart.figure("runs, oldest first", plotted == Plotted::cost
                                             ? "Whiskers are 95% intervals. Dashed lines mark "
                                               "updates, lasting changes and runs that lack a test."
                                             : ""));
}

std::string run_charts(const History& history, const History::Line& line) {
  return run_chart(history, line, Plotted::cost) + run_chart(history, line, Plotted::speed);
}

}  // namespace

std::string diff_html(const Diff& diff) {
  html::BarChart costs{.title = "Change of cost, in percentage points", .unit = ""};
  html::BarChart speeds{.title = "Speed lost since before"};
  for (const auto& [test, shift] : diff.tests) {
    if (shift.cost) costs.bars.push_back(change_bar(diff.costs.test_names[test], *shift.cost));
    if (shift.speed)
      speeds.bars.push_back(html::cost_bar(diff.costs.test_names[test], *shift.speed));
  }
  return html::write_document(
      {.question = "Did the speed or the cost of the protections change?",
       .answers = diff_answers(diff),
       .chart = html::draw(speeds) + html::draw(costs),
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
  const auto [charts, note] =
      html::excerpt(others.size(), [&](std::size_t i) { return run_charts(history, *others[i]); });
  return html::write_document(
      {.question = "Cost and speed over time",
       .answers = history_answers(history),
       .chart = run_charts(history, leading),
       .sections = {{"charts", "The other machines, largest rise first",
                     others.empty() ? "" : "<div class=charts>" + charts + "</div>" + note},
                    {"runs", "Each run", html::blocks(history_details(history))}}},
      history.costs);
}

}  // namespace mitsuite
