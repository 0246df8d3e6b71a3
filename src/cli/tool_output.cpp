#include "cli/tool_output.h"

#include "input/file.h"
#include "model/errors.h"
#include "model/text.h"

namespace mitsuite {
namespace {

std::vector<std::string> tool_names() {
  std::vector<std::string> names;
  for (const auto& [name, parser] : parsers()) names.push_back(name);
  return names;
}

}  // namespace

Parameter tool_parameter() {
  return {"TOOL", Parameter::required, "", "One of " + join(tool_names())};
}

std::string chosen_tool(const Arguments& arguments) {
  return arguments.choice("TOOL", tool_names());
}

Parsed parse_tool_file(const std::string& tool, const std::string& path) {
  try {
    return parsers().at(tool)(read_pasted_text(path == "-" ? "/dev/stdin" : path));
  } catch (const Failure& error) {
    throw Failure(path + ": " + error.what());
  }
}

}  // namespace mitsuite
