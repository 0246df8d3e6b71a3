#pragma once

#include "analysis/gate.h"
#include "cli/chart_files.h"
#include "cli/output.h"
#include "cli/reading.h"
#include "report/charts/diff_charts.h"
#include "report/charts/history_charts.h"
#include "report/charts/test_charts.h"
#include "report/report.h"

// What `compare`, `diff` and `history` share.
namespace mitsuite {

struct ReportOptions {
  InputOptions input;
  OutputOptions output{.formats = all_values<Format>()};
  CompareOptions comparing;
  std::vector<std::string> only;
  Caption caption;
  bool all = false;
  std::string chart_folder;
};

void add_report_options(CLI::App& parser, ReportOptions& options);

// The gates of `diff` and `history`.
struct ChangeLimits {
  std::optional<double> cost_percent;
  std::optional<double> speed_percent;
};

// `reference` completes "slower than".
void add_change_limits(CLI::App& parser, ChangeLimits& limits, const std::string& reference);

// A side with no baseline still has a speed, unless a baseline was asked for.
CompareOptions options_for_changes(const ReportOptions& options);

GateDecisions decide_change_gates(const ChangeLimits& limits, const History& history);

// For before any input is read. Throws InputError.
void require_usable_output(const ReportOptions& options);

// Applies --only, and checks --machine.
void narrow_down(Result& result, const ReportOptions& options);

// Adds the caption and what reading had to say. Where the format has no place for warnings ahead of
// the numbers, it prints them.
void add_remarks(Comparison& comparison, const ReportOptions& options, const Remarks& remarks);

// `opening`, and then why each part of the input gave no cost.
std::string explain_nothing(const std::string& opening, const Comparison& comparison,
                            const Remarks& remarks);

// The formats for people. Those for programs come from records_of().
template <typename Report>
struct Renderers {
  std::string (*table)(const Report&, const Terminal&);
  std::string (*markdown)(const Report&);
  std::string (*html)(const Report&);

  std::string render(const Report& report, const GateDecisions& gates, Format format,
                     const Terminal& terminal) const {
    if (format == Format::table) return table(report, terminal);
    if (format == Format::markdown) return markdown(report);
    if (format == Format::html) return html(report);
    if (is_chart_format(format)) return chart_file_content(charts::main_chart(report), format);
    const Records records = records_of(report);
    if (format == Format::prometheus) return as_prometheus(records, gates);
    if (format == Format::junit) return as_junit(records, gates);
    return format == Format::json ? as_json(records) : as_csv(records);
  }
};

// Writes the report, and then prints the gates' decisions. The exit status is that of the worst.
Exit write_report(const Comparison& comparison, const ReportOptions& options,
                  const GateDecisions& gates,
                  const std::function<std::string(Format, const Terminal&)>& render);

template <typename Report>
Exit write_report(const Report& report, const Comparison& comparison, const ReportOptions& options,
                  const GateDecisions& gates, const Renderers<Report>& renderers) {
  if (!options.chart_folder.empty())
    write_chart_folder(options.chart_folder, charts::main_chart(report),
                       charts::chart_of_each_test(report));
  return write_report(comparison, options, gates, [&](Format format, const Terminal& terminal) {
    return renderers.render(report, gates, format, terminal);
  });
}

}  // namespace mitsuite
