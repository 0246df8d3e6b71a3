#include "cli/console.h"
#include "cli/output.h"
#include "cli/reading.h"
#include "report/finding_text.h"
#include "report/report.h"

namespace mitsuite {
namespace {

struct ShowArguments {
  InputOptions input;
  OutputOptions output{.formats = {Format::table, Format::json, Format::csv, Format::markdown}};
};

std::string render_scores(const Scores& scores, Format format, const Terminal& terminal) {
  if (format == Format::json) return scores_json(scores);
  if (format == Format::csv) return scores_csv(scores);
  return format == Format::markdown ? scores_markdown(scores) : scores_table(scores, terminal);
}

Exit show_scores(const ShowArguments& arguments) {
  require_safe_output(arguments.output.file, arguments.input);
  const Format format = output_format(arguments.output);
  Remarks remarks;
  const Result result = read_inputs(arguments.input, remarks);
  Scores scores = list_scores(result);
  for (const auto& pairing : remarks.pairings) print_message(pairing);
  scores.input_warnings = remarks.warnings;
  // The other formats hold these themselves.
  if (format == Format::csv) {
    for (const auto& warning : warning_sentences(scores)) print_message(warning);
  }
  write_output(arguments.output.file,
               render_scores(scores, format, terminal_for(arguments.output)));
  return Exit::done;
}

Action declare_show(CLI::App& parser) {
  const auto arguments = std::make_shared<ShowArguments>();
  add_input_options(parser, arguments->input);
  add_output_options(parser, arguments->output);
  return [arguments] { return show_scores(*arguments); };
}

}  // namespace

CommandSpec show_command() { return {"show", "Print absolute scores", declare_show}; }

}  // namespace mitsuite
