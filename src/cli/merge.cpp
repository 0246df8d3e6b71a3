#include "cli/console.h"
#include "cli/reading.h"
#include "input/file.h"
#include "model/errors.h"
#include "phoronix/result_xml.h"

namespace mitsuite {
namespace {

Exit write_merged(const Arguments& arguments) {
  if (!arguments.has("--output"))
    throw InputError("merge needs -o FILE.xml, or -o - for standard output");
  Remarks remarks;
  const std::string xml = write_result_xml(read_inputs(arguments, remarks));
  for (const auto& warning : remarks.warnings) tell("Warning: " + warning);
  deliver(arguments,
          arguments.text("--output").ends_with(".gz") ? compress(xml, Packing::gzip) : xml);
  return Exit::done;
}

}  // namespace

CommandSpec merge_command() {
  return {"merge", "Write several inputs as one result XML file",
          reading_parameters(
              {{"--output", Parameter::value, "FILE.xml", "The file to write; .xml.gz packs it"}}),
          write_merged};
}

}  // namespace mitsuite
