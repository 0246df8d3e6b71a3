#include "cli/reading.h"

#include <algorithm>

#include "cli/console.h"
#include "host/programs.h"
#include "input/file.h"
#include "model/errors.h"
#include "model/text.h"
#include "store/annotations.h"

namespace mitsuite {
namespace {

std::string ca_file_of(const InputOptions& options) {
  const std::string file = options.ca_file.value_or(environment_value("CURL_CA_BUNDLE"));
  return file.empty() ? environment_value("SSL_CERT_FILE") : file;
}

Input read_source(const std::string& source, const InputOptions& options) {
  if (!is_url(source)) return read_input(source, options.reading);
  const Endpoint endpoint = endpoint_for(source, options);
  return input_from_bytes(download_input(endpoint, print_message), endpoint.shown(),
                          options.reading);
}

std::vector<Input> read_each_input(const InputOptions& options, Remarks& remarks) {
  std::vector<Input> inputs;
  for (const auto& source : options.sources) {
    inputs.push_back(read_source(source, options));
    for (const auto& note : notes_of(inputs.back().result)) {
      if (std::ranges::count(remarks.notes, note) == 0) remarks.notes.push_back(note);
    }
  }
  return inputs;
}

}  // namespace

void add_input_options(CLI::App& parser, InputOptions& options) {
  add_list(parser,
           {"INPUT", "",
            "A result's name or folder, a Phoronix XML file (also gzipped), a CSV file, or the URL "
            "of either"},
           options.sources)
      ->required();
  add_list(parser, {"--label", "'ID=MACHINE: CONFIGURATION'", "Say what a system identifier means"},
           options.reading.labels);
  add_choice<DecimalMark>(
      parser,
      {"--decimal", "point|comma", "The decimal mark of a CSV file whose values do not show it"},
      options.reading.decimal, {DecimalMark::point, DecimalMark::comma});
  add_text(parser, {"--token-file", "FILE", "Holds the token for a URL"}, options.token_file);
  add_text(parser, {"--ca-file", "FILE", "The certificate authority to trust for a URL"},
           options.ca_file);
}

Endpoint endpoint_for(const std::string& url, const InputOptions& options) {
  Endpoint endpoint{.url = url, .ca_file = ca_file_of(options)};
  if (!options.token_file.empty()) {
    endpoint.token = trim(read_text(options.token_file));
    if (endpoint.token.empty()) throw InputError(options.token_file + " holds no token");
  }
  return endpoint;
}

std::vector<std::filesystem::path> files_to_be_read(const InputOptions& options) {
  std::vector<std::filesystem::path> files = {options.token_file, ca_file_of(options)};
  for (const auto& source : options.sources) {
    files.emplace_back(source);
    if (const auto folder = result_folder_of(source))
      std::ranges::copy(folder->files(), std::back_inserter(files));
  }
  return files;
}

Result read_inputs(const InputOptions& options, Remarks& remarks) {
  return merge_inputs(read_each_input(options, remarks), options.reading, remarks);
}

SeparateInputs read_separate_inputs(const InputOptions& options, Remarks& remarks) {
  return keep_inputs_separate(read_each_input(options, remarks), options.reading, remarks);
}

}  // namespace mitsuite
