#include "cli/reporting.h"
#include "model/errors.h"
#include "report/report.h"

namespace mitsuite {
namespace {

Exit show_history(const ReportOptions& report) {
  require_usable_output(report);
  Remarks remarks;
  SeparateInputs inputs = read_separate_inputs(report.input, remarks);
  narrow_down(inputs.result, report);
  History history = find_history(inputs, report.comparing);
  if (history.lines.empty())
    throw InputError(explain_nothing("no run has a cost.", history.costs, remarks));
  add_remarks(history.costs, report, remarks);
  write_report(history, report.output,
               {.table = history_table,
                .markdown = history_markdown,
                .json = history_json,
                .csv = history_csv,
                .html = history_html});
  return Exit::done;
}

Action declare_history(CLI::App& parser) {
  const auto report = std::make_shared<ReportOptions>();
  add_report_options(parser, *report);
  parser.footer(R"(Examples:
  mitsuite history nightly -o history.html
  mitsuite history january.xml february.xml march.xml --only redis)");
  return [report] { return show_history(*report); };
}

}  // namespace

CommandSpec history_command() {
  return {"history", "Show the cost by date, kernel and microcode", declare_history};
}

}  // namespace mitsuite
