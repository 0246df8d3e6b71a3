#pragma once

#include "analysis/gate.h"
#include "cli/output.h"
#include "cli/reading.h"

// What `compare`, `diff` and `history` share.
namespace mitsuite {

struct ReportOptions {
  InputOptions input;
  OutputOptions output{.formats = all_values<Format>()};
  CompareOptions comparing;
  std::vector<std::string> only;
  Caption caption;
};

void add_report_options(CLI::App& parser, ReportOptions& options);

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

// Prints the decisions. The exit status is that of the worst.
Exit report_gates(const Comparison& comparison, const std::vector<GateDecision>& decisions);

// One function for each format.
template <typename Findings>
struct Renderers {
  std::string (*table)(const Findings&, const Terminal&);
  std::string (*markdown)(const Findings&);
  std::string (*json)(const Findings&);
  std::string (*csv)(const Findings&);
  std::string (*html)(const Findings&);
};

template <typename Findings>
void write_report(const Findings& findings, const OutputOptions& output,
                  const Renderers<Findings>& render) {
  const Format format = output_format(output);
  if (format == Format::table)
    return write_output(output.file, render.table(findings, terminal_for(output)));
  const std::map<Format, std::string (*)(const Findings&)> others = {
      {Format::markdown, render.markdown},
      {Format::json, render.json},
      {Format::csv, render.csv},
      {Format::html, render.html}};
  write_output(output.file, others.at(format)(findings));
}

}  // namespace mitsuite
