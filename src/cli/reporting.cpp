#include "cli/reporting.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/console.h"
#include "model/errors.h"
#include "pooling/search.h"
#include "report/finding_text.h"
#include "report/gate_text.h"
#include "report/terminal_text.h"
#include "store/annotations.h"
#include "text/text.h"

namespace mitsuite {

void add_report_options(CLI::App& parser, ReportOptions& options) {
  add_input_options(parser, options.input);
  add_output_options(parser, options.output);
  add_text(parser, {"--charts", "FOLDER", "Also write an SVG chart for each test, and summary.svg"},
           options.chart_folder);
  add_text(
      parser,
      {"--baseline", "CONFIGURATION", "What to compare with (default: the stored one, else off)"},
      options.comparing.baseline);
  add_list(parser, {"--only", "TEXT", "Keep the tests whose name has TEXT; repeat it, or give A,B"},
           options.only);
  add_text(parser, {"--machine", "NAME", "Keep this machine alone"}, options.comparing.machine);
  add_text(parser, {"--title", "TEXT", "The report's title"}, options.caption.title);
  add_list(parser, {"--note", "TEXT", "A remark for the report's readers"}, options.caption.notes);
  add_flag(parser, {"--all", "", "On a terminal, print every row and warning, as to a pipe"},
           options.all);
}

void add_change_limits(CLI::App& parser, ChangeLimits& limits, const std::string& reference) {
  add_percent(
      parser,
      {"--fail-above", "PERCENT",
       fmt::format("Exit 3 if the protections clearly take this much more of the speed than "
                   "{}, 4 if it cannot tell",
                   reference)},
      limits.cost_percent, {.least = -100, .most = 100});
  add_percent(
      parser,
      {"--fail-slower", "PERCENT",
       fmt::format("The same, if the protected side is this much slower than {}; needs no baseline",
                   reference)},
      limits.speed_percent, {.least = -100, .most = 100});
}

CompareOptions options_for_changes(const ReportOptions& options) {
  CompareOptions comparing = options.comparing;
  comparing.takes_lone_sides = comparing.baseline.empty();
  return comparing;
}

GateDecisions decide_change_gates(const ChangeLimits& limits, const History& history) {
  GateDecisions decisions;
  if (limits.cost_percent)
    decisions.push_back(check_latest_runs(history, *limits.cost_percent, GateKind::change));
  if (limits.speed_percent)
    decisions.push_back(check_latest_runs(history, *limits.speed_percent, GateKind::speed));
  return decisions;
}

void require_usable_output(const ReportOptions& options) {
  require_safe_output(options.output.file, options.input);
  const Format format = output_format(options.output);
  require_chart_converter(format);
  const bool is_binary = format == Format::png || format == Format::pdf;
  if (is_binary && options.output.file == "-")
    throw InputError(fmt::format("that format needs a file. Add -o chart.{}", name_of(format)));
}

void narrow_down(Result& result, const ReportOptions& options) {
  require_machine(result, options.comparing.machine);
  keep_only_tests(result, options.only);
}

void add_remarks(Comparison& comparison, const ReportOptions& options, const Remarks& remarks) {
  comparison.identifications = remarks.pairings;
  Findings of_input;
  for (const std::string& text : remarks.warnings)
    of_input.push_back({.type = &finding::input, .values = {text}});
  comparison.findings.insert(comparison.findings.begin(), of_input.begin(), of_input.end());
  comparison.caption = options.caption;
  std::vector<std::string>& notes = comparison.caption.notes;
  std::ranges::copy(remarks.notes, std::back_inserter(notes));
  // A reader of the page must not take a part for the whole.
  if (!options.only.empty())
    notes.push_back("This covers only the tests named like: " + join(options.only) + ".");

  const Format format = output_format(options.output);
  if (format == Format::table || format == Format::markdown || format == Format::html) return;
  for (const auto& line : comparison.identifications) print_message(line);
  for (const auto& line : warning_sentences(comparison)) print_message("Warning: " + line);
  if (format == Format::json) return;
  for (const auto& line : left_out_sentences(comparison)) print_message("Left out: " + line);
}

std::string explain_nothing(const std::string& opening, const Comparison& comparison,
                            const Remarks& remarks) {
  std::set<std::string> configurations;
  for (const auto& visit : comparison.result->visits) configurations.insert(visit.configuration);
  std::vector<std::string> text = {opening};
  if (!configurations.contains(comparison.baseline)) {
    const std::vector<std::string> names(configurations.begin(), configurations.end());
    text.front() += fmt::format(
        " The baseline is '{}', and the input has: {}. Choose one with --baseline, or say what "
        "an identifier means with --label 'ID=MACHINE: CONFIGURATION'.",
        comparison.baseline, join(names));
  }
  constexpr std::size_t most_shown = 20;
  for (const Finding& item : comparison.findings) {
    if (item.type->listing != Listing::left_out) continue;
    const bool explains = configurations.contains(comparison.baseline) || item.machine.empty();
    if (explains && text.size() <= most_shown) text.push_back(left_out_text(comparison, item));
  }
  text.insert(text.end(), remarks.pairings.begin(), remarks.pairings.end());
  text.insert(text.end(), remarks.warnings.begin(), remarks.warnings.end());
  if (!remarks.pairings.empty() && remarks.warnings.empty() &&
      configurations.contains(comparison.baseline)) {
    text.emplace_back(
        "If two of these are one machine, give each a --label 'ID=MACHINE: CONFIGURATION'.");
  }
  return join(text, "\n  ");
}

Exit write_report(const Comparison& comparison, const ReportOptions& options,
                  const GateDecisions& gates,
                  const std::function<std::string(Format, const Terminal&)>& render) {
  const Format format = output_format(options.output);
  Terminal terminal = terminal_for(options.output);
  const bool is_one_screen = format == Format::table && options.output.file == "-" &&
                             !options.all && one_screen(0).rows > 0;
  GateOutcome worst = GateOutcome::passed;
  std::vector<std::string> decisions;
  for (const GateDecision& gate : gates) {
    std::ranges::move(gate_lines(comparison, gate, is_one_screen ? 1 : SIZE_MAX),
                      std::back_inserter(decisions));
    worst = std::max(worst, gate.outcome);
  }
  if (is_one_screen) {
    std::size_t gate_rows = 0;
    for (const std::string& line : decisions)
      gate_rows += lines(wrap_line(line, terminal.columns, 2)).size();
    terminal = one_screen(gate_rows);
  }
  write_output(options.output.file, render(format, terminal));
  for (const std::string& line : decisions) print_message(line);
  if (worst == GateOutcome::passed) return Exit::done;
  return worst == GateOutcome::failed ? Exit::above_threshold : Exit::cannot_tell;
}

}  // namespace mitsuite
