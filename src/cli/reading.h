#pragma once

#include "cli/command.h"
#include "store/load.h"
#include "upload/endpoint.h"

// What the commands that read results share.
namespace mitsuite {

// INPUT... and the options for reading it, followed by a command's own.
std::vector<Parameter> reading_parameters(const std::vector<Parameter>& own);

// With --token-file and --ca-file.
Endpoint endpoint_for(const std::string& url, const Arguments& arguments);

Result read_inputs(const Arguments& arguments, Remarks& remarks);

// --format, else what the extension of --output says, else the first of `formats`.
std::string output_format(const Arguments& arguments, const std::vector<std::string>& formats);

// To --output, else to stdout.
void deliver(const Arguments& arguments, const std::string& text);

}  // namespace mitsuite
