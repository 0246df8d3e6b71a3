#include "cli/console.h"
#include "cli/output.h"
#include "cli/reading.h"
#include "formats/phoronix/result_xml.h"
#include "formats/text/file.h"
#include "model/errors.h"
#include "report/finding_text.h"

namespace mitsuite {
namespace {

struct MergeArguments {
  InputOptions input;
  std::optional<std::string> file;
};

Exit write_merged(const MergeArguments& arguments) {
  if (!arguments.file) throw InputError("merge needs -o FILE.xml, or -o - for standard output");
  require_safe_output(*arguments.file, arguments.input);
  Remarks remarks;
  const Result result = read_inputs(arguments.input, remarks);
  const std::string xml = write_result_xml(result);
  for (const auto& omission : result.omissions)
    print_message("Left out: " + omission_text(omission));
  for (const auto& warning : remarks.warnings) print_message("Warning: " + warning);
  write_output(*arguments.file,
               arguments.file->ends_with(".gz") ? compress(xml, Packing::gzip) : xml);
  return Exit::done;
}

Action declare_merge(CLI::App& parser) {
  const auto arguments = std::make_shared<MergeArguments>();
  add_input_options(parser, arguments->input);
  add_text(parser, {"-o,--output", "FILE.xml", "The file to write; .xml.gz packs it"},
           arguments->file);
  return [arguments] { return write_merged(*arguments); };
}

}  // namespace

CommandSpec merge_command() {
  return {"merge", "Write several inputs as one result XML file", declare_merge};
}

}  // namespace mitsuite
