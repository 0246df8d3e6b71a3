#include "cli/console.h"
#include "cli/reading.h"
#include "report/report.h"
#include "report/warning_text.h"

namespace mitsuite {
namespace {

Exit show_scores(const Arguments& arguments) {
  const std::string format = output_format(arguments, {"table", "json", "csv", "markdown"});
  Remarks remarks;
  const Result result = read_inputs(arguments, remarks);
  Scores scores = list_scores(result);
  for (const auto& pairing : remarks.pairings) tell(pairing);
  scores.input_warnings = remarks.warnings;
  if (format == "csv") {
    for (const auto& warning : warning_sentences(scores)) tell(warning);
    deliver(arguments, scores_csv(scores));
  } else if (format == "json") {
    deliver(arguments, scores_json(scores));
  } else {
    deliver(arguments, format == "markdown" ? scores_markdown(scores) : scores_table(scores));
  }
  return Exit::done;
}

}  // namespace

CommandSpec show_command() {
  return {"show", "Print absolute scores",
          reading_parameters(
              {{"--format", Parameter::value, "FORMAT", "table (default), json, csv or markdown"},
               {"--output", Parameter::value, "FILE",
                "Write to a file, whose extension picks the format"}}),
          show_scores};
}

}  // namespace mitsuite
