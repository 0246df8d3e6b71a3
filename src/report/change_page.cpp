#include "report/change_page.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/answers.h"
#include "report/change_text.h"
#include "report/comparison_page.h"
#include "report/first_screen.h"
#include "report/phrases.h"
#include "report/report.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr const char* points_note =
    "Each cost is the share of speed lost against its own baseline. A change is the 95% interval "
    "of the difference between two costs, in percentage points.";

std::string change_range_text(const CostChange& cost, Wording wording = Wording::speed) {
  const auto points = cost.points();
  if (!points || !cost.change.replicated()) return "-";
  if (wording == Wording::latency) return interval_text(cost.change.interval, wording);
  return replace_all(points_text(*points), " points", "");
}

Table change_table(const std::string& subject, std::vector<Table::Line> lines) {
  Table table{.alignment = "lrrlll",
              .header = {subject, "before", "after", "change", "verdict", "speed"},
              .lines = std::move(lines),
              .optional_columns = {4}};
  table.drop_empty_columns();
  return table;
}

Table::Tone shift_tone(const Shift& shift) {
  if (verdict_of(shift) == Verdict::slower) return Table::Tone::bad;
  return verdict_of(shift) == Verdict::faster ? Table::Tone::good : Table::Tone::plain;
}

Table::Line change_line(const std::string& name, const Shift& shift,
                        Wording wording = Wording::speed) {
  const std::string speed = shift.speed ? finding_text(*shift.speed, wording) : "";
  if (!shift.cost) return {{name, "", "", "", "", speed}, shift_tone(shift)};
  const CostChange& cost = *shift.cost;
  return {
      {name, figure_text(cost.before.relative, wording), figure_text(cost.after.relative, wording),
       change_range_text(cost, wording), change_verdict_text(cost.change), speed},
      shift_tone(shift)};
}

Table changed_tests_table(const Diff& diff) {
  std::vector<Table::Line> lines;
  lines.reserve(diff.tests.size());
  for (const auto& [test, shift] : diff.tests)
    lines.push_back(change_line(diff.costs.test_names[test], shift,
                                wording_of(diff.costs.result->tests[test])));
  return change_table("test", lines);
}

std::string change_title(const Diff& diff, const Change& change) {
  const Pairing& after = diff.costs.pairings[change.after];
  return marked_name(change.machine + ": " + after.configuration, after.emulated);
}

void add_change(Page& page, const Diff& diff, const Change& change) {
  std::vector<Table::Line> lines;
  const auto add_rows = [&](bool summarized) {
    for (const Change::TestChange& row : change.rows) {
      if (row.summarized == summarized)
        lines.push_back(change_line(diff.costs.test_names[row.test], row.shift,
                                    wording_of(diff.costs.result->tests[row.test])));
    }
  };
  add_rows(true);
  if (change.summary.is_known()) {
    lines.push_back(
        change_line("Summary of " + counted(change.summarized_tests, "test"), change.summary));
    lines.back().tone = Table::Tone::strong;
  }
  if (!std::ranges::all_of(change.rows, &Change::TestChange::summarized))
    lines.push_back({{outside_the_summary, "", "", "", "", ""}, Table::Tone::strong});
  add_rows(false);
  const Table table = change_table("test", lines);
  Bullets differences{"What changed"};
  for (const auto* list : {&change.other_differences, &change.protections}) {
    for (const auto& [what, from, to] : *list)
      differences.items.push_back(fmt::format("{}: {} -> {}", what, from, to));
  }
  page.insert(page.end(), {Heading{change_title(diff, change)}, table, differences});
}

std::string run_note(const History& history, const History::Entry& run) {
  std::vector<std::string> notes = updates_of(run);
  if (run.lasting_change().is_known()) notes.insert(notes.begin(), "lasting change");
  if (run.stands_out()) notes.insert(notes.begin(), "stands out");
  if (!run.missing_tests.empty())
    notes.insert(notes.begin(), "lacks " + test_list_text(history.costs, run.missing_tests));
  return join(notes, "; ");
}

Table runs_table(const History& history, const History::Line& line) {
  Table table{.alignment = "lllrllll",
              .header = {"run", "kernel", "microcode", "cost", "95% interval", "change in points",
                         "speed", "note"},
              .optional_columns = {1, 2, 4}};
  for (std::size_t i = 0; i < line.runs.size(); ++i) {
    const History::Entry& run = line.runs[i];
    const auto& cost = history.pairing_of(run).summary;
    const Shift shift = run.against_earlier();
    table.lines.push_back(
        {{run_name(history, line, i), run.kernel, run.microcode,
          cost ? cost_text(cost->relative) : "", cost ? cost_range_text(cost->interval) : "",
          shift.cost ? change_range_text(*shift.cost) : "",
          shift.speed ? short_finding_text(*shift.speed) : "", run_note(history, run)},
         shift_tone(shift)});
  }
  table.drop_empty_columns();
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
  if (diff.changes().size() <= most_machines_in_detail) {
    for (const Change& change : diff.changes()) add_change(page, diff, change);
  }
  if (diff.changes().size() > 1) {
    std::vector<Table::Line> machines;
    for (const Change& change : diff.changes()) {
      if (change.summary.is_known())
        machines.push_back(change_line(change_title(diff, change), change.summary));
    }
    page.insert(page.end(), {Heading{"By machine"}, change_table("machine", machines),
                             Heading{"By test"}, changed_tests_table(diff)});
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
  page.emplace_back(Paragraph{
      std::string(points_note) +
      " The change and the speed are against the runs before, over the tests that they share."});
  return page;
}

std::string line_title(const History::Line& line) {
  return marked_name(line.machine + ": " + line.configuration, line.emulated);
}

std::string diff_table(const Diff& diff, const Terminal& terminal) {
  if (terminal.rows > 0 && diff.overall.is_known()) {
    FirstScreen screen{.answers = diff_answers(diff)};
    screen.answers.table = changed_tests_table(diff);
    return fit_to_screen(screen, diff.costs, terminal);
  }
  return as_terminal_text(whole_page(diff.costs, diff_details(diff), diff_answers(diff)), terminal);
}

std::string diff_markdown(const Diff& diff) {
  return as_markdown(whole_page(diff.costs, diff_details(diff), diff_answers(diff)));
}

std::string history_table(const History& history, const Terminal& terminal) {
  if (terminal.rows > 0) {
    FirstScreen screen{.answers = history_answers(history), .keeps_whole_table = false};
    screen.answers.table = runs_table(history, leading_line(history));
    return fit_to_screen(screen, history.costs, terminal);
  }
  return as_terminal_text(
      whole_page(history.costs, history_details(history), history_answers(history)), terminal);
}

std::string history_markdown(const History& history) {
  return as_markdown(whole_page(history.costs, history_details(history), history_answers(history)));
}

}  // namespace mitsuite
