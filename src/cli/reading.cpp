#include "cli/reading.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/console.h"
#include "cli/reboot_commands.h"
#include "formats/text/file.h"
#include "host/programs.h"
#include "merge/merge.h"
#include "model/errors.h"
#include "store/annotations.h"
#include "store/result_folder.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::string ca_file_of(const InputOptions& options) {
  const std::string file = options.ca_file.value_or(environment_value("CURL_CA_BUNDLE"));
  return file.empty() ? environment_value("SSL_CERT_FILE") : file;
}

std::optional<ResultFolder> find_result(const std::string& source) {
  auto staged = staged_result();
  return staged && staged->path().filename() == source ? staged : ResultFolder::find(source);
}

Input read_stored(const std::string& source) {
  if (const auto folder = find_result(source)) {
    Input input{.source = source};
    input.result = folder->load(input.warnings);
    if (input.result.tests.empty())
      throw InputError(
          fmt::format("result '{}' holds no trials. {}", source, folder->unfinished_run()));
    return input;
  }
  if (is_folder(source)) throw InputError(source + " holds no composite.xml");
  throw InputError(
      fmt::format("there is no file or result '{}'.{}", source,
                  contains(source, "/") ? "" : suggest(source, ResultFolder::names())));
}

Input read_source(const std::string& source, const InputOptions& options) {
  std::error_code absent;
  try {
    if (is_url(source)) {
      const Endpoint endpoint = endpoint_for(source, options);
      return input_from_bytes(download_input(endpoint, print_message), endpoint.shown(),
                              options.reading);
    }
    if (is_folder(source) || !fs::exists(source, absent)) return read_stored(source);
    return input_from_bytes(read_bytes(source), source, options.reading);
  } catch (const std::bad_alloc&) {
    throw InputError(source + " holds more than fits in memory");
  }
}

std::vector<Input> read_each_input(const InputOptions& options, Remarks& remarks) {
  std::vector<Input> inputs;
  std::vector<Omission> unreadable;
  std::vector<std::string> errors;
  for (const auto& source : options.sources) {
    try {
      inputs.push_back(read_source(source, options));
    } catch (const std::runtime_error& error) {
      if (options.needs_every_input || options.sources.size() == 1) throw;
      errors.emplace_back(error.what());
      unreadable.push_back({.kind = OmissionKind::unreadable_input,
                            .source = is_url(source) ? Endpoint{source}.shown() : source,
                            .error = error.what()});
      continue;
    }
    if (const auto folder = is_file(source) ? std::nullopt : find_result(source)) {
      const std::string trouble = folder->unfinished_run();
      if (!trouble.empty()) remarks.unfinished_runs.emplace_back(source, trouble);
    }
    for (const auto& note : notes_of(inputs.back().result)) {
      if (std::ranges::count(remarks.notes, note) == 0) remarks.notes.push_back(note);
    }
  }
  if (inputs.empty()) throw InputError(join(errors, "\n  "));
  std::ranges::move(unreadable, std::back_inserter(inputs.front().result.omissions));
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
           options.labels);
  add_choice<DecimalMark>(
      parser,
      {"--decimal", "point|comma", "The decimal mark of a CSV file whose values do not show it"},
      options.reading.decimal, {DecimalMark::point, DecimalMark::comma});
  add_list(parser,
           {"--column", "TITLE=ROLE",
            "Say what a sheet's column is: option, scores, ignore, or a title that mitsuite knows"},
           options.reading.columns);
  add_encoding_option(parser, options.reading.encoding);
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
    if (const auto folder = find_result(source))
      std::ranges::copy(folder->files(), std::back_inserter(files));
  }
  return files;
}

Result read_inputs(const InputOptions& options, Remarks& remarks) {
  return merge_inputs(read_each_input(options, remarks), options.labels, remarks);
}

SeparateInputs read_separate_inputs(const InputOptions& options, Remarks& remarks) {
  return keep_inputs_separate(read_each_input(options, remarks), options.labels, remarks);
}

}  // namespace mitsuite
