#include "report/change_page.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/answers.h"
#include "report/comparison_page.h"
#include "report/phrases.h"
#include "report/report.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr const char* points_note =
    "Each cost is the share of speed lost against its own baseline. A change is the 95% interval "
    "of "
    "the difference between two costs, in percentage points.";

std::string change_range_text(const CostChange& cost, Wording wording = Wording::speed) {
  const auto points = cost.points();
  if (!points || !cost.change.replicated()) return "-";
  if (wording == Wording::latency) return interval_text(cost.change.interval, wording);
  return replace_all(points_text(*points), " points", "");
}

Table change_table(const std::string& subject) {
  return {.alignment = "lrrllr",
          .header = {subject, "before", "after", "change", "verdict", "speed"}};
}

Table::Line change_line(const std::string& name, const CostChange& cost,
                        Wording wording = Wording::speed) {
  std::string speed;
  if (cost.speed)
    speed = wording == Wording::latency ? figure_text(*cost.speed, wording)
                                        : speed_change_text(*cost.speed);
  return {
      {name, figure_text(cost.before.relative, wording), figure_text(cost.after.relative, wording),
       change_range_text(cost, wording), change_verdict_text(cost.change), speed},
      tone_of(cost.change)};
}

std::string change_title(const Diff& diff, const Change& change) {
  const Pairing& after = diff.costs.pairings[change.after];
  return marked_name(change.machine + ": " + after.configuration, after.emulated);
}

void add_change(Page& page, const Diff& diff, const Change& change) {
  Table table = change_table("test");
  for (const auto& [test, cost, primary, counted_as] : change.rows)
    table.lines.push_back(change_line(test_label(diff.costs, test, primary), cost,
                                      wording_of(diff.costs.result->tests[test])));
  if (change.summary) {
    table.lines.push_back(
        change_line("Summary of " + counted(change.summarized_tests, "test"), *change.summary));
    table.lines.back().tone = Table::Tone::strong;
  }
  Bullets differences{"What changed"};
  for (const auto* list : {&change.other_differences, &change.protections}) {
    for (const auto& [what, from, to] : *list)
      differences.items.push_back(fmt::format("{}: {} -> {}", what, from, to));
  }
  page.insert(page.end(), {Heading{change_title(diff, change)}, table, differences});
}

Table runs_table(const History& history, const History::Line& line) {
  Table table{
      .alignment = "lllrlll",
      .header = {"date", "kernel", "microcode", "cost", "95% interval", "change", "verdict"},
      .optional_columns = {4}};
  for (const History::Run& run : line.runs) {
    const std::string& measured = history.costs.pairings[run.pairing].measured;
    Table::Line cells{{measured.empty() ? run.source : date_text(measured), run.kernel,
                       run.microcode, cost_text(run.cost.relative),
                       cost_range_text(run.cost.interval)}};
    if (run.change && run.change->summary) {
      const CostChange& cost = *run.change->summary;
      cells.cells.push_back(change_range_text(cost));
      cells.cells.push_back(change_verdict_text(cost.change));
      cells.tone = tone_of(cost.change);
    }
    cells.cells.resize(table.header.size());
    table.lines.push_back(cells);
  }
  return table;
}

Page whole_page(const Comparison& costs, const Page& details, const Answers& answers) {
  Page page;
  if (!costs.caption.title.empty()) page.emplace_back(Title{costs.caption.title});
  page.emplace_back(warning_list(costs));
  page.emplace_back(Bullets{"Identifiers", costs.identifications});
  page.insert(page.end(), details.begin(), details.end());
  page.emplace_back(left_out_list(costs));
  page.emplace_back(answers);
  return page;
}

}  // namespace

Page diff_details(const Diff& diff) {
  Page page;
  if (diff.changes.size() <= most_machines_in_detail) {
    for (const Change& change : diff.changes) add_change(page, diff, change);
  }
  if (diff.changes.size() > 1) {
    Table machines = change_table("machine");
    for (const Change& change : diff.changes) {
      if (change.summary)
        machines.lines.push_back(change_line(change_title(diff, change), *change.summary));
    }
    Table tests = change_table("test");
    for (const Diff::Average& one : diff.tests)
      tests.lines.push_back(change_line(diff.costs.test_names[one.test.value_or(0)], one.cost));
    page.insert(page.end(), {Heading{"By machine"}, machines, Heading{"By test"}, tests});
  }
  page.emplace_back(Paragraph{std::string(points_note) +
                              " Speed is that of the protected side, after against before."});
  return page;
}

Page history_details(const History& history) {
  Page page;
  for (const History::Line& line : history.lines) {
    page.emplace_back(Heading{line_title(line)});
    page.emplace_back(runs_table(history, line));
  }
  page.emplace_back(Paragraph{std::string(points_note) +
                              " It is from the run before, over the tests that both have."});
  return page;
}

std::string line_title(const History::Line& line) {
  return marked_name(line.machine + ": " + line.configuration, line.emulated);
}

std::string diff_table(const Diff& diff, const Terminal& terminal) {
  return as_terminal_text(whole_page(diff.costs, diff_details(diff), diff_answers(diff)), terminal);
}

std::string diff_markdown(const Diff& diff) {
  return as_markdown(whole_page(diff.costs, diff_details(diff), diff_answers(diff)));
}

std::string history_table(const History& history, const Terminal& terminal) {
  return as_terminal_text(
      whole_page(history.costs, history_details(history), history_answers(history)), terminal);
}

std::string history_markdown(const History& history) {
  return as_markdown(whole_page(history.costs, history_details(history), history_answers(history)));
}

}  // namespace mitsuite
