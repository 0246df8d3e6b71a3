#include <fmt/core.h>
#include <unistd.h>

#include <set>

#include "cli/console.h"
#include "cli/reading.h"
#include "model/errors.h"
#include "model/text.h"
#include "report/phrases.h"
#include "report/report.h"

namespace mitsuite {
namespace {

[[noreturn]] void explain_empty_comparison(const Comparison& comparison, const Remarks& remarks) {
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
      text.push_back(left_out_text(item));
  }
  text.insert(text.end(), remarks.pairings.begin(), remarks.pairings.end());
  text.insert(text.end(), remarks.warnings.begin(), remarks.warnings.end());
  if (!remarks.pairings.empty() && remarks.warnings.empty() &&
      configurations.contains(comparison.baseline)) {
    text.emplace_back(
        "If two of these are one machine, give each a --label 'ID=MACHINE: CONFIGURATION'.");
  }
  throw InputError(join(text, "\n  "));
}

std::string render_comparison(const Comparison& comparison, const std::string& format,
                              bool colour) {
  if (format == "json") return comparison_json(comparison);
  if (format == "csv") return comparison_csv(comparison);
  if (format == "html") return comparison_html(comparison);
  return format == "markdown" ? comparison_markdown(comparison)
                              : comparison_table(comparison, colour);
}

Exit judge(const Comparison& comparison, double percent) {
  const Threshold threshold = hold_against(comparison, percent);
  if (threshold == Threshold::all_below) return Exit::done;
  const bool above = threshold == Threshold::one_above;
  tell(above ? fmt::format("A summary's interval lies above a cost of {}%.", percent)
             : fmt::format(
                   "Cannot tell: not every machine has an interval that lies below a cost of {}%.",
                   percent));
  return above ? Exit::above_threshold : Exit::cannot_tell;
}

Exit compare_inputs(const Arguments& arguments) {
  const std::string format = output_format(arguments, {"table", "json", "csv", "markdown", "html"});
  const auto limit = arguments.number("--fail-above", -100, 100);
  CompareOptions options{arguments.text("--baseline")};
  if (arguments.has("--group-by"))
    options.group_by = arguments.choice("--group-by", {"vendor", "cpu", "virtual", "all"});
  Remarks remarks;
  const Result result = read_inputs(arguments, remarks);
  Comparison comparison = compare(result, options);
  if (comparison.pairings.empty()) explain_empty_comparison(comparison, remarks);
  comparison.identifications = remarks.pairings;
  comparison.warnings.insert(comparison.warnings.begin(), remarks.warnings.begin(),
                             remarks.warnings.end());
  // The other formats hold these themselves, ahead of the numbers.
  if (format == "csv" || format == "json") {
    for (const auto& line : comparison.identifications) tell(line);
    for (const auto& line : comparison.warnings) tell("Warning: " + line);
    for (const auto& item : comparison.left_out) {
      if (format == "csv") tell("Left out: " + left_out_text(item));
    }
  }
  deliver(arguments, render_comparison(comparison, format,
                                       !arguments.has("--output") && is_styled(STDOUT_FILENO)));
  return limit ? judge(comparison, *limit) : Exit::done;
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
