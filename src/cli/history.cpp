#include <algorithm>

#include "cli/reporting.h"
#include "model/errors.h"
#include "report/report.h"

namespace mitsuite {
namespace {

struct HistoryArguments {
  ReportOptions report;
  ChangeLimits limits;
};

Exit show_history(const HistoryArguments& arguments) {
  const auto& [report, limits] = arguments;
  require_usable_output(report);
  Remarks remarks;
  SeparateInputs inputs = read_separate_inputs(report.input, remarks);
  narrow_down(inputs.result, report);
  History history = find_history(inputs, options_for_changes(report));
  const bool has_costs = std::ranges::any_of(history.costs.pairings, &Pairing::has_baseline);
  if (history.lines.empty() || (limits.cost_percent && !has_costs))
    throw InputError(explain_nothing("no run has a cost.", history.costs, remarks));
  for (const auto& [source, sentence] : remarks.unfinished_runs)
    history.costs.findings.push_back(
        {.type = &finding::unfinished_run, .values = {sentence}, .machine = source});
  add_remarks(history.costs, report, remarks);
  const GateDecisions gates = decide_change_gates(limits, history);
  return write_report(history, history.costs, report, gates,
                      {.table = history_table, .markdown = history_markdown, .html = history_html});
}

Action declare_history(CLI::App& parser) {
  const auto arguments = std::make_shared<HistoryArguments>();
  add_report_options(parser, arguments->report);
  add_change_limits(parser, arguments->limits, "in the runs before the latest");
  parser.footer(R"(Examples:
  mitsuite history nightly -o history.html
  mitsuite history nightly --fail-above 5 --fail-slower 5 -o nightly.prom
  mitsuite history january.xml february.xml march.xml --only redis)");
  return [arguments] { return show_history(*arguments); };
}

}  // namespace

CommandSpec history_command() {
  return {"history", "Show cost and speed run by run, and check the latest", declare_history};
}

}  // namespace mitsuite
