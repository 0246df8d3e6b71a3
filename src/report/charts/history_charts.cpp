#include "report/charts/history_charts.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/answers.h"
#include "report/change_page.h"
#include "report/change_text.h"
#include "report/charts/cost_bars.h"
#include "text/text.h"

namespace mitsuite::charts {
namespace {

enum class Plotted { cost, speed };

std::vector<std::string> events_of(const History::Entry& run, Plotted plotted) {
  std::vector<std::string> events = updates_of(run);
  if ((plotted == Plotted::cost ? run.cost : run.speed).lasting_change)
    events.insert(events.begin(), "lasting change");
  if (!run.missing_tests.empty()) events.emplace_back("lacks a test");
  return events;
}

// One line's runs, side by side.
class RunsChart {
 public:
  RunsChart(const History& history, const History::Line& line, Plotted plotted)
      : history_(history), line_(line) {
    const std::size_t runs = line.runs.size();
    constexpr std::size_t most_dates = 5;
    const std::size_t every = std::max<std::size_t>(1, (runs + most_dates - 3) / (most_dates - 1));
    std::size_t labels_left = 3;
    for (std::size_t i = runs; i-- > 0;) {
      if (i + 1 == runs || (i % every == 0 && 4 * (runs - 1 - i) > 3 * every))
        chart_.ticks.push_back({place_of(i), shorten(run_name(history, line, i), 16)});
      const std::vector<std::string> events = events_of(line.runs[i], plotted);
      if (events.empty()) continue;
      chart_.events.push_back({place_of(i), labels_left > 0 ? shorten(join(events), 44) : ""});
      labels_left -= labels_left > 0 ? 1 : 0;
    }
    const std::string processor = processor_of(history.costs, history.pairing_of(line.runs.back()));
    chart_.frame.subtitle =
        line_title(line) + (processor.empty() ? "." : ", on " + processor + ".");
  }

  void add(std::size_t run, const Figure& figure, const std::string& text) {
    chart_.series.front().points.push_back(
        {place_of(run), figure, run_name(history_, line_, run) + ": " + text});
    latest_ = text;
  }
  void add(std::size_t run, const Estimate& estimate, Wording wording = Wording::speed) {
    const std::string interval =
        estimate.replicated() ? " (" + cost_interval_text(estimate, wording) + ")" : "";
    add(run, figure_of(estimate, wording), finding_text(estimate, wording) + interval);
  }

  // Nothing if no run has a figure.
  std::optional<LineChart> finish(Frame frame) {
    const auto& points = chart_.series.front().points;
    if (points.empty()) return std::nullopt;
    frame.subtitle = fmt::format("{} The latest figure: {}.", chart_.frame.subtitle, latest_);
    if (!chart_.events.empty())
      frame.notes.insert(frame.notes.begin(), "Dashed lines mark updates and other events.");
    if (std::ranges::any_of(points,
                            [](const auto& one) { return one.figure.interval.has_value(); }))
      frame.notes.insert(frame.notes.begin(), "Each run is drawn with its 95% interval.");
    chart_.frame = std::move(frame);
    return std::move(chart_);
  }

 private:
  double place_of(std::size_t run) const {
    const std::size_t runs = line_.runs.size();
    return runs == 1 ? 0.5 : static_cast<double>(run) / static_cast<double>(runs - 1);
  }

  const History& history_;
  const History::Line& line_;
  LineChart chart_{.place_title = "Runs, oldest first", .series = {{}}};
  std::string latest_;
};

std::optional<LineChart> chart_of_test(const History& history, const History::Line& line,
                                       std::size_t test, Frame frame) {
  const Test& own = history.costs.result->tests[test];
  const bool has_costs = history.pairing_of(line.runs.back()).has_baseline();
  RunsChart chart(history, line, has_costs ? Plotted::cost : Plotted::speed);
  for (std::size_t i = 0; i < line.runs.size(); ++i) {
    const Pairing& pairing = history.pairing_of(line.runs[i]);
    const Row* row = pairing.row_of(test);
    if (row == nullptr || (has_costs && !pairing.has_baseline())) continue;
    if (has_costs) {
      chart.add(i, row->estimate, wording_of(own));
    } else {
      chart.add(i, {.value = row->score}, score_text(row->score) + " " + own.unit);
    }
  }
  frame.axis_title =
      has_costs ? cost_axis_title(history.costs.baseline, wording_of(own)) : score_axis_title(own);
  if (!has_costs) frame.unit = "";
  return chart.finish(std::move(frame));
}

}  // namespace

std::vector<Chart> run_charts(const History& history, const History::Line& line,
                              const std::vector<std::string>& caveats) {
  RunsChart costs(history, line, Plotted::cost);
  RunsChart speeds(history, line, Plotted::speed);
  for (std::size_t i = 0; i < line.runs.size(); ++i) {
    if (const auto& cost = history.pairing_of(line.runs[i]).summary) costs.add(i, *cost);
    if (const auto& speed = line.runs[i].speed.since_first) speeds.add(i, *speed);
  }
  const auto frame = [&](const char* title, std::string axis_title) {
    const std::string& own = history.costs.caption.title;
    return Frame{
        .title = own.empty() ? title : own, .axis_title = std::move(axis_title), .notes = caveats};
  };
  std::vector<Chart> all;
  if (auto chart = costs.finish(
          frame("What the protections cost, run by run", cost_axis_title(history.costs.baseline))))
    all.emplace_back(std::move(*chart));
  if (auto chart = speeds.finish(
          frame("The speed, run by run", "Speed lost since the first run (less is better)")))
    all.emplace_back(std::move(*chart));
  return all;
}

std::optional<Chart> main_chart(const History& history) {
  const History::Line& line = leading_line(history);
  const std::vector<Chart> all = run_charts(history, line, caveats_of(history.costs));
  if (all.empty()) return std::nullopt;
  return is_only_slower(line.runs.back().against_earlier()) ? all.back() : all.front();
}

std::vector<NamedChart> chart_of_each_test(const History& history) {
  const std::vector<std::string> caveats = caveats_of(history.costs);
  std::vector<NamedChart> all;
  for (const History::Line& line : history.lines) {
    std::set<std::size_t> tests;
    for (const History::Entry& run : line.runs) {
      for (const Row& row : history.pairing_of(run).rows) tests.insert(row.test);
    }
    for (const std::size_t test : tests) {
      const std::string& name = history.costs.test_names[test];
      if (auto chart = chart_of_test(history, line, test, {.title = name, .notes = caveats})) {
        all.push_back(
            {history.lines.size() == 1 ? name : line_title(line) + " " + name, std::move(*chart)});
      }
    }
  }
  return all;
}

}  // namespace mitsuite::charts
