#include <algorithm>

#include "analysis/capacity.h"
#include "cli/more_rounds.h"
#include "cli/reporting.h"
#include "model/errors.h"
#include "report/report.h"

namespace mitsuite {
namespace {

struct CompareArguments {
  ReportOptions report;
  std::vector<std::string> hosts;
  std::optional<double> fail_above_percent;
  std::optional<double> fail_each_above_percent;
};

// Both sides were visited, but the tests failed or were not run: the input is usable, and the gate
// has an answer to give.
bool lacks_only_scores(const Comparison& comparison) {
  return std::ranges::any_of(comparison.empty_pairings,
                             [](const Pairing& pairing) { return !pairing.missing_tests.empty(); });
}

std::vector<GateDecision> decide_gates(const Comparison& comparison,
                                       const CompareArguments& arguments) {
  std::vector<GateDecision> decisions;
  if (const auto limit = arguments.fail_above_percent)
    decisions.push_back(check_threshold(comparison, *limit));
  if (const auto limit = arguments.fail_each_above_percent)
    decisions.push_back(check_each_test(comparison, *limit));
  return decisions;
}

Exit compare_inputs(const CompareArguments& arguments) {
  const ReportOptions& report = arguments.report;
  require_usable_output(report);
  const std::vector<HostCount> hosts = parse_host_counts(arguments.hosts);
  Remarks remarks;
  Result result = read_inputs(report.input, remarks);
  narrow_down(result, report);
  CompareOptions options = report.comparing;
  options.across_kernels = !options.baseline.empty();
  Comparison comparison = compare(result, options);
  const std::vector<GateDecision> decisions = decide_gates(comparison, arguments);
  const bool gate_can_answer = !decisions.empty() && lacks_only_scores(comparison);
  if (comparison.pairings.empty() && !gate_can_answer)
    throw InputError(explain_nothing("there is nothing to compare.", comparison, remarks));
  if (!hosts.empty()) comparison.capacity = find_capacity(comparison, hosts);
  add_remarks(comparison, report, remarks);
  if (report.input.sources.size() == 1)
    comparison.caption.resumable_result = resumable_result(report.input.sources.front());
  return write_report(
      comparison, comparison, report, decisions,
      {.table = comparison_table, .markdown = comparison_markdown, .html = comparison_html});
}

Action declare_compare(CLI::App& parser) {
  const auto arguments = std::make_shared<CompareArguments>();
  add_report_options(parser, arguments->report);
  add_list(
      parser,
      {"--hosts", "NAME=COUNT,...", "Give the cost in hosts, from how many run each service today"},
      arguments->hosts);
  add_choice<GroupKey>(
      parser,
      {"--group-by", "KEY", "Summarize machines by vendor, cpu, virtual, kernel, tag or all"},
      arguments->report.comparing.group_key);
  add_percent(parser,
              {"--fail-above", "PERCENT",
               "Exit 3 if a summary's interval lies above this cost, 4 if it cannot tell"},
              arguments->fail_above_percent, {.least = -100, .most = 100});
  add_percent(parser, {"--fail-each-above", "PERCENT", "The same, for each primary test"},
              arguments->fail_each_above_percent, {.least = -100, .most = 100});
  parser.footer(R"(Examples:
  mitsuite compare server-suite
  mitsuite compare fleet.xml --hosts 'PostgreSQL=40,Redis=12' -o report.html
  mitsuite compare team-results/ -o machines.png --charts charts
  mitsuite compare server-suite --only redis --fail-each-above 10)");
  return [arguments] { return compare_inputs(*arguments); };
}

}  // namespace

CommandSpec compare_command() {
  return {"compare", "Say what the protections cost, and how sure that is", declare_compare,
          "normalize"};
}

}  // namespace mitsuite
