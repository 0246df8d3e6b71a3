#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "cli/console.h"
#include "cli/output.h"
#include "cli/reading.h"
#include "model/errors.h"
#include "model/text.h"
#include "report/gate_text.h"
#include "report/left_out_text.h"
#include "report/report.h"
#include "report/warning_text.h"

namespace mitsuite {
namespace {

struct CompareArguments {
  InputOptions input;
  OutputOptions output{.formats = all_values<Format>()};
  CompareOptions options;
  std::optional<double> fail_above_percent;
};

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

std::string render_comparison(const Comparison& comparison, Format format, bool colour) {
  if (format == Format::json) return comparison_json(comparison);
  if (format == Format::csv) return comparison_csv(comparison);
  if (format == Format::html) return comparison_html(comparison);
  return format == Format::markdown ? comparison_markdown(comparison)
                                    : comparison_table(comparison, colour);
}

Exit run_gate(const Comparison& comparison, double cost_percent) {
  const GateDecision decision = check_threshold(comparison, cost_percent);
  print_message(join(gate_lines(comparison, decision), "\n"));
  if (decision.outcome == GateOutcome::passed) return Exit::done;
  return decision.outcome == GateOutcome::failed ? Exit::above_threshold : Exit::cannot_tell;
}

// Both sides were visited, but the tests failed or were not run: the input is usable, and the gate
// has an answer to give.
bool lacks_only_scores(const Comparison& comparison) {
  return std::ranges::any_of(comparison.empty_pairings,
                             [](const Pairing& pairing) { return !pairing.missing_tests.empty(); });
}

Exit compare_inputs(const CompareArguments& arguments) {
  require_not_an_input(arguments.output.file, arguments.input.sources);
  const Format format = output_format(arguments.output);
  const std::optional<double> limit = arguments.fail_above_percent;
  Remarks remarks;
  const Result result = read_inputs(arguments.input, remarks);
  Comparison comparison = compare(result, arguments.options);
  const bool gate_can_answer = limit && lacks_only_scores(comparison);
  if (comparison.pairings.empty() && !gate_can_answer)
    throw InputError(explain_empty_comparison(comparison, remarks));
  comparison.identifications = remarks.pairings;
  comparison.input_warnings = remarks.warnings;
  // The other formats hold these themselves, ahead of the numbers.
  if (format == Format::csv || format == Format::json) {
    for (const auto& line : comparison.identifications) print_message(line);
    for (const auto& line : warning_sentences(comparison)) print_message("Warning: " + line);
    for (const auto& item : comparison.left_out) {
      if (format == Format::csv) print_message("Left out: " + left_out_text(comparison, item));
    }
  }
  const bool colour = arguments.output.file == "-" && is_styled(STDOUT_FILENO);
  write_output(arguments.output.file, render_comparison(comparison, format, colour));
  return limit ? run_gate(comparison, *limit) : Exit::done;
}

Action declare_compare(CLI::App& parser) {
  const auto arguments = std::make_shared<CompareArguments>();
  add_input_options(parser, arguments->input);
  add_output_options(parser, arguments->output);
  add_text(
      parser,
      {"--baseline", "CONFIGURATION", "What to compare with (default: the stored one, else off)"},
      arguments->options.baseline);
  add_choice<GroupKey>(parser,
                       {"--group-by", "KEY", "Summarize machines by vendor, cpu, virtual or all"},
                       arguments->options.group_key);
  add_percent(parser,
              {"--fail-above", "PERCENT",
               "Exit 3 if a summary's interval lies above this cost, 4 if it cannot tell"},
              arguments->fail_above_percent, {.least = -100, .most = 100});
  return [arguments] { return compare_inputs(*arguments); };
}

}  // namespace

CommandSpec compare_command() {
  return {"compare", "Normalize per machine, with intervals and verdicts", declare_compare,
          "normalize"};
}

}  // namespace mitsuite
