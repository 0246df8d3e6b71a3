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
  throw InputError(
      fmt::format("there is no file or result '{}'.{}", source,
                  contains(source, "/") ? "" : suggest(source, ResultFolder::names())));
}

// The results that lie directly in a folder: stored ones, and files that are named like one.
std::vector<std::string> results_in(const std::string& folder) {
  std::vector<std::string> found;
  for (const fs::path& entry : folder_entries(folder)) {
    const std::string name = lower(entry.filename().string());
    const std::string unpacked(name.ends_with(".gz") ? name.substr(0, name.size() - 3) : name);
    const bool is_result_file = unpacked.ends_with(".xml") || unpacked.ends_with(".csv");
    if (!name.starts_with('.') &&
        (is_folder(entry) ? ResultFolder(entry).exists() : is_result_file))
      found.push_back(entry);
  }
  return found;
}

bool is_folder_of_results(const std::string& source) {
  return is_folder(source) && !find_result(source);
}

std::vector<std::string> expand_folders(const std::vector<std::string>& sources) {
  std::vector<std::string> all;
  for (const std::string& source : sources) {
    const std::vector<std::string> found =
        is_folder_of_results(source) ? results_in(source) : std::vector<std::string>();
    if (found.empty()) all.push_back(source);
    all.insert(all.end(), found.begin(), found.end());
  }
  return all;
}

Input read_source(const std::string& source, const InputOptions& options) {
  std::error_code absent;
  if (is_folder_of_results(source))
    throw InputError(source + " holds no result, and no file that ends in .xml or .csv");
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
  const std::vector<std::string> sources = expand_folders(options.sources);
  for (const auto& source : sources) {
    try {
      inputs.push_back(read_source(source, options));
    } catch (const std::runtime_error& error) {
      if (options.needs_every_input || sources.size() == 1) throw;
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
            "A result's name, a Phoronix XML file (also gzipped), a CSV file, the URL of such a "
            "file, or a folder of them"},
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
  for (const auto& source : expand_folders(options.sources)) {
    files.emplace_back(source);
    if (const auto folder = find_result(source))
      std::ranges::copy(folder->files(), std::back_inserter(files));
  }
  return files;
}

Result read_inputs(const InputOptions& options, Remarks& remarks) {
  return merge_inputs(read_each_input(options, remarks), options.labels, remarks);
}

SeparateInputs read_before_and_after(const InputOptions& options, Remarks& remarks) {
  if (options.sources.size() == 1 && is_folder_of_results(options.sources.front()))
    throw InputError(
        "a folder of results does not say which is the earlier. Give BEFORE and AFTER");
  std::vector<Input> inputs;
  for (const std::string& source : options.sources) {
    InputOptions own = options;
    own.sources = {source};
    std::vector<Input> found = read_each_input(own, remarks);
    if (!is_folder_of_results(source)) {
      inputs.push_back(std::move(found.front()));
      continue;
    }
    inputs.push_back({.source = source, .result = merge_inputs(std::move(found), {}, remarks)});
  }
  return keep_inputs_separate(std::move(inputs), options.labels, remarks);
}

SeparateInputs read_separate_inputs(const InputOptions& options, Remarks& remarks) {
  return keep_inputs_separate(read_each_input(options, remarks), options.labels, remarks);
}

}  // namespace mitsuite
