#pragma once

#include "cli/command.h"
#include "parsers/parsers.h"

// What `parse` and `import` share.
namespace mitsuite {

Parameter tool_parameter();
std::string chosen_tool(const Arguments& arguments);

// Throws Failure, with the file's name, for the output of a broken run.
Parsed parse_tool_file(const std::string& tool, const std::string& path);

}  // namespace mitsuite
