#include <algorithm>

#include "cli/reporting.h"
#include "model/errors.h"
#include "report/report.h"

namespace mitsuite {
namespace {

struct DiffArguments {
  ReportOptions report;
  ChangeLimits limits;
};

Exit diff_inputs(DiffArguments arguments) {
  ReportOptions& report = arguments.report;
  std::vector<std::string>& sources = report.input.sources;
  if (sources.size() > 2)
    throw InputError(
        "diff takes BEFORE and AFTER; put the files of each into a folder, or see `mitsuite "
        "history`");
  if (sources.front() == sources.back()) sources.resize(1);
  report.input.needs_every_input = true;
  require_usable_output(report);
  Remarks remarks;
  SeparateInputs inputs = read_before_and_after(report.input, remarks);
  narrow_down(inputs.result, report);
  Diff diff = find_diff(inputs, options_for_changes(report));
  const auto has_baselines = [&](const Change& change) {
    return diff.costs.pairings[change.before].has_baseline() &&
           diff.costs.pairings[change.after].has_baseline();
  };
  const bool needs_costs = arguments.limits.cost_percent.has_value();
  if (diff.changes().empty() ||
      (needs_costs && std::ranges::none_of(diff.changes(), has_baselines))) {
    const char* opening = sources.size() == 1 ? "no machine has a cost from before and after an "
                                                "update. Give two inputs: BEFORE AFTER."
                                              : "no machine has a cost in both inputs.";
    throw InputError(explain_nothing(opening, diff.costs, remarks));
  }
  if (std::ranges::all_of(diff.changes(),
                          [](const Change& change) { return change.rows.empty(); })) {
    throw InputError(
        "no test has a cost both before and after; `mitsuite show` lists each input's tests");
  }
  add_remarks(diff.costs, report, remarks);
  const GateDecisions gates = decide_change_gates(arguments.limits, diff);
  return write_report(diff, diff.costs, report, gates,
                      {.table = diff_table, .markdown = diff_markdown, .html = diff_html});
}

Action declare_diff(CLI::App& parser) {
  const auto arguments = std::make_shared<DiffArguments>();
  add_report_options(parser, arguments->report);
  parser.get_option("INPUT")->description(
      "BEFORE and AFTER, each as for compare. With one input, each machine's latest kernel, "
      "microcode and build against the ones before");
  add_change_limits(parser, arguments->limits, "before");
  parser.footer(R"(Examples:
  mitsuite diff before-update after-update
  mitsuite diff nightly --fail-above 2 --fail-slower 5)");
  return [arguments] { return diff_inputs(*arguments); };
}

}  // namespace

CommandSpec diff_command() {
  return {"diff", "Say whether an update changed the cost or the speed", declare_diff};
}

}  // namespace mitsuite
