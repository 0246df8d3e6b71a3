#include "cli/reading.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "cli/console.h"
#include "host/files.h"
#include "host/programs.h"
#include "input/file.h"
#include "model/errors.h"
#include "model/text.h"

namespace mitsuite {

std::vector<Parameter> reading_parameters(const std::vector<Parameter>& own) {
  std::vector<Parameter> parameters = {
      {"INPUT", Parameter::required_list, "",
       "A result's name or folder, a Phoronix XML file (also gzipped), a CSV file, or the URL of "
       "either"},
      {"--label", Parameter::values, "'ID=MACHINE: CONFIGURATION'",
       "Say what a system identifier means"},
      {"--decimal", Parameter::value, "point|comma",
       "The decimal mark of a CSV file whose values do not show it"},
      {"--token-file", Parameter::value, "FILE", "Holds the token for a URL"},
      {"--ca-file", Parameter::value, "FILE", "The certificate authority to trust for a URL"}};
  parameters.insert(parameters.end(), own.begin(), own.end());
  return parameters;
}

Endpoint endpoint_for(const std::string& url, const Arguments& arguments) {
  Endpoint endpoint{.url = url,
                    .ca_file = arguments.text("--ca-file", environment_value("CURL_CA_BUNDLE"))};
  if (endpoint.ca_file.empty()) endpoint.ca_file = environment_value("SSL_CERT_FILE");
  if (const std::string file = arguments.text("--token-file"); !file.empty()) {
    endpoint.token = trim(read_text(file));
    if (endpoint.token.empty()) throw InputError(file + " holds no token");
  }
  return endpoint;
}

Result read_inputs(const Arguments& arguments, Remarks& remarks) {
  ReadOptions options{arguments.list("--label")};
  if (arguments.has("--decimal")) {
    options.decimal = arguments.choice("--decimal", {"point", "comma"}) == "point"
                          ? DecimalMark::point
                          : DecimalMark::comma;
  }
  std::vector<Input> inputs;
  for (const auto& source : arguments.list("INPUT")) {
    if (is_url(source)) {
      const Endpoint endpoint = endpoint_for(source, arguments);
      inputs.push_back(input_from_bytes(download_input(endpoint, tell), endpoint.shown(), options));
    } else {
      inputs.push_back(read_input(source, options));
    }
  }
  return merge_inputs(std::move(inputs), options, remarks);
}

std::string output_format(const Arguments& arguments, const std::vector<std::string>& formats) {
  std::error_code ignored;
  for (const auto& input : arguments.list("INPUT")) {
    if (fs::equivalent(input, arguments.text("--output"), ignored))
      throw InputError("-o would overwrite the input " + input);
  }
  const std::string extension = lower(fs::path(arguments.text("--output")).extension().string());
  if (arguments.has("--format") || extension.empty()) return arguments.choice("--format", formats);
  const TextMap known = {{".txt", "table"},   {".json", "json"},         {".csv", "csv"},
                         {".md", "markdown"}, {".markdown", "markdown"}, {".html", "html"},
                         {".htm", "html"}};
  if (!known.contains(extension) || std::ranges::count(formats, known.at(extension)) == 0) {
    throw InputError(fmt::format("'{}' names no format; add --format with one of: {}", extension,
                                 join(formats)));
  }
  return known.at(extension);
}

void deliver(const Arguments& arguments, const std::string& text) {
  const fs::path path = arguments.text("--output", "-");
  if (path == "-") return print_data(text);
  std::error_code problem;
  if (fs::status(path, problem).type() == fs::file_type::none)
    throw InputError(fmt::format("cannot write '{}': {}", path.string(), problem.message()));
  if (path.empty() || is_folder(path) || !is_folder(fs::absolute(path).parent_path())) {
    throw InputError(
        fmt::format("cannot write '{}': it must be a file in a folder that exists", path.string()));
  }
  if (fs::exists(path) && (!fs::is_regular_file(path) || path.string().starts_with("/dev/"))) {
    // A device or a pipe is written to, never replaced.
    if (!(std::ofstream(path) << text << std::flush)) fail_with_errno("write " + path.string());
    return;
  }
  replace_file(fs::weakly_canonical(fs::absolute(path)), text);
  tell("Wrote " + path.string());
}

}  // namespace mitsuite
