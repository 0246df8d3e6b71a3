#pragma once

#include "cli/command.h"
#include "formats/read_result.h"
#include "upload/endpoint.h"

// What the commands that read results share.
namespace mitsuite {

struct InputOptions {
  std::vector<std::string> sources;
  ReadOptions reading;
  std::vector<std::string> labels;
  // Whether one input that cannot be read ends the command, even if others can.
  bool needs_every_input = false;
  std::string token_file;
  std::optional<std::string> ca_file;
};

// INPUT..., and the options for reading it.
void add_input_options(CLI::App& parser, InputOptions& options);

// With --token-file and --ca-file.
Endpoint endpoint_for(const std::string& url, const InputOptions& options);

// Every file that reading these inputs may open.
std::vector<std::filesystem::path> files_to_be_read(const InputOptions& options);

Result read_inputs(const InputOptions& options, Remarks& remarks);
SeparateInputs read_separate_inputs(const InputOptions& options, Remarks& remarks);
// The same, but all the results in a folder make one input.
SeparateInputs read_before_and_after(const InputOptions& options, Remarks& remarks);

}  // namespace mitsuite
