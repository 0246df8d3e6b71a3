#include <algorithm>

#include "cli/reporting.h"
#include "model/errors.h"
#include "report/report.h"

namespace mitsuite {
namespace {

struct DiffArguments {
  ReportOptions report;
  std::optional<double> fail_above_percent;
};

Exit diff_inputs(DiffArguments arguments) {
  ReportOptions& report = arguments.report;
  std::vector<std::string>& sources = report.input.sources;
  if (sources.size() > 2)
    throw InputError(
        "diff takes BEFORE and AFTER; join several files with `mitsuite merge` first, or see "
        "`mitsuite history`");
  if (sources.front() == sources.back()) sources.resize(1);
  report.input.needs_every_input = true;
  require_usable_output(report);
  Remarks remarks;
  SeparateInputs inputs = read_separate_inputs(report.input, remarks);
  narrow_down(inputs.result, report);
  Diff diff = find_diff(inputs, report.comparing);
  if (diff.changes.empty()) {
    const char* opening = sources.size() == 1 ? "no machine has a cost from before and after an "
                                                "update. Give two inputs: BEFORE AFTER."
                                              : "no machine has a cost in both inputs.";
    throw InputError(explain_nothing(opening, diff.costs, remarks));
  }
  if (std::ranges::all_of(diff.changes, [](const Change& change) { return change.rows.empty(); })) {
    throw InputError(
        "no test has a cost both before and after; `mitsuite show` lists each input's tests");
  }
  add_remarks(diff.costs, report, remarks);
  write_report(diff, report.output,
               {.table = diff_table,
                .markdown = diff_markdown,
                .json = diff_json,
                .csv = diff_csv,
                .html = diff_html});
  const auto limit = arguments.fail_above_percent;
  return limit ? report_gates(diff.costs, {check_change(diff, *limit)}) : Exit::done;
}

Action declare_diff(CLI::App& parser) {
  const auto arguments = std::make_shared<DiffArguments>();
  add_report_options(parser, arguments->report);
  parser.get_option("INPUT")->description(
      "BEFORE and AFTER, each as for compare. With one input, each machine's latest kernel and "
      "microcode against the ones before");
  add_percent(parser,
              {"--fail-above", "PERCENT",
               "Exit 3 if the protections surely take this much more of the speed than before, 4 "
               "if it cannot tell"},
              arguments->fail_above_percent, {.least = -100, .most = 100});
  parser.footer(R"(Examples:
  mitsuite diff before-update after-update
  mitsuite diff nightly --fail-above 2)");
  return [arguments] { return diff_inputs(*arguments); };
}

}  // namespace

CommandSpec diff_command() {
  return {"diff", "Say whether an update changed the cost", declare_diff};
}

}  // namespace mitsuite
