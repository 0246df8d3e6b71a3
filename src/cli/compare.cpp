#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "cli/console.h"
#include "cli/reading.h"
#include "model/errors.h"
#include "model/text.h"
#include "report/gate_text.h"
#include "report/left_out_text.h"
#include "report/report.h"
#include "report/warning_text.h"

namespace mitsuite {
namespace {

std::string explain_empty_comparison(const Comparison& comparison, const Remarks& remarks) {
  std::set<std::string> configurations;
  for (const auto& visit : comparison.result->visits) configurations.insert(visit.configuration);
  std::vector<std::string> text = {"there is nothing to compare."};
  if (!configurations.contains(comparison.baseline)) {
    const std::vector<std::string> names(configurations.begin(), configurations.end());
    text.front() += fmt::format(
        " The baseline is '{}', and the input has: {}. Choose one with --baseline, or say what "
        "an identifier means with --label 'ID=MACHINE: CONFIGURATION'.",
        comparison.baseline, join(names));
  }
  constexpr std::size_t most_shown = 20;
  for (const auto& item : comparison.left_out) {
    if (configurations.contains(comparison.baseline) && text.size() <= most_shown)
      text.push_back(left_out_text(comparison, item));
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

std::string render_comparison(const Comparison& comparison, const std::string& format,
                              bool colour) {
  if (format == "json") return comparison_json(comparison);
  if (format == "csv") return comparison_csv(comparison);
  if (format == "html") return comparison_html(comparison);
  return format == "markdown" ? comparison_markdown(comparison)
                              : comparison_table(comparison, colour);
}

Exit run_gate(const Comparison& comparison, double cost_percent) {
  const GateDecision decision = check_threshold(comparison, cost_percent);
  tell(join(gate_lines(comparison, decision), "\n"));
  if (decision.outcome == GateOutcome::passed) return Exit::done;
  return decision.outcome == GateOutcome::failed ? Exit::above_threshold : Exit::cannot_tell;
}

// Both sides were visited, but the tests failed or were not run: the input is usable, and the gate
// has an answer to give.
bool lacks_only_scores(const Comparison& comparison) {
  return std::ranges::any_of(comparison.empty_pairings,
                             [](const Pairing& pairing) { return !pairing.missing_tests.empty(); });
}

Exit compare_inputs(const Arguments& arguments) {
  const std::string format = output_format(arguments, {"table", "json", "csv", "markdown", "html"});
  const auto limit = arguments.number("--fail-above", -100, 100);
  CompareOptions options{arguments.text("--baseline")};
  if (arguments.has("--group-by")) {
    options.group_key =
        group_key_named(arguments.choice("--group-by", {"vendor", "cpu", "virtual", "all"}));
  }
  Remarks remarks;
  const Result result = read_inputs(arguments, remarks);
  Comparison comparison = compare(result, options);
  const bool gate_can_answer = limit && lacks_only_scores(comparison);
  if (comparison.pairings.empty() && !gate_can_answer)
    throw InputError(explain_empty_comparison(comparison, remarks));
  comparison.identifications = remarks.pairings;
  comparison.input_warnings = remarks.warnings;
  // The other formats hold these themselves, ahead of the numbers.
  if (format == "csv" || format == "json") {
    for (const auto& line : comparison.identifications) tell(line);
    for (const auto& line : warning_sentences(comparison)) tell("Warning: " + line);
    for (const auto& item : comparison.left_out) {
      if (format == "csv") tell("Left out: " + left_out_text(comparison, item));
    }
  }
  deliver(arguments, render_comparison(comparison, format,
                                       !arguments.has("--output") && is_styled(STDOUT_FILENO)));
  return limit ? run_gate(comparison, *limit) : Exit::done;
}

}  // namespace

CommandSpec compare_command() {
  return {
      "compare", "Normalize per machine, with intervals and verdicts",
      reading_parameters(
          {{"--baseline", Parameter::value, "CONFIGURATION",
            "What to compare with (default: the stored one, else off)"},
           {"--group-by", Parameter::value, "KEY",
            "Summarize machines by vendor, cpu, virtual or all"},
           {"--format", Parameter::value, "FORMAT", "table (default), json, csv, markdown or html"},
           {"--output", Parameter::value, "FILE",
            "Write to a file, whose extension picks the format"},
           {"--fail-above", Parameter::value, "PERCENT",
            "Exit 3 if a summary's interval lies above this cost, 4 if it cannot tell"}}),
      compare_inputs, "normalize"};
}

}  // namespace mitsuite
