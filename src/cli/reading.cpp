#include "cli/reading.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "cli/console.h"
#include "host/files.h"
#include "model/errors.h"
#include "model/text.h"

namespace mitsuite {

std::vector<Parameter> reading_parameters(const std::vector<Parameter>& own) {
  std::vector<Parameter> parameters = {
      {"INPUT", Parameter::required_list, "",
       "A result's name or folder, a Phoronix XML file (also gzipped), or a CSV file"},
      {"--label", Parameter::values, "'ID=MACHINE: CONFIGURATION'", "Say what a system identifier means"},
      {"--decimal", Parameter::value, "point|comma", "The decimal mark of a CSV file whose values do not show it"}};
  parameters.insert(parameters.end(), own.begin(), own.end());
  return parameters;
}

Result read_inputs(const Arguments& arguments, Remarks& remarks) {
  ReadOptions options{arguments.list("--label")};
  if (arguments.has("--decimal")) {
    options.decimal =
        arguments.choice("--decimal", {"point", "comma"}) == "point" ? DecimalMark::point : DecimalMark::comma;
  }
  std::vector<Input> inputs;
  for (const auto& source : arguments.list("INPUT")) inputs.push_back(read_input(source, options));
  return unite(std::move(inputs), options, remarks);
}

std::string output_format(const Arguments& arguments, const std::vector<std::string>& formats) {
  std::error_code ignored;
  for (const auto& input : arguments.list("INPUT")) {
    if (fs::equivalent(input, arguments.text("--output"), ignored))
      throw InputError("-o would overwrite the input " + input);
  }
  const std::string extension = lower(fs::path(arguments.text("--output")).extension().string());
  if (arguments.has("--format") || extension.empty()) return arguments.choice("--format", formats);
  const TextMap known = {{".txt", "table"},         {".json", "json"}, {".csv", "csv"}, {".md", "markdown"},
                         {".markdown", "markdown"}, {".html", "html"}, {".htm", "html"}};
  if (!known.contains(extension) || std::ranges::count(formats, known.at(extension)) == 0) {
    throw InputError(fmt::format("'{}' names no format; add --format with one of: {}", extension, join(formats)));
  }
  return known.at(extension);
}

void deliver(const Arguments& arguments, const std::string& text) {
  const fs::path path = arguments.text("--output", "-");
  if (path == "-") return print_data(text);
  if (path.empty() || fs::is_directory(path) || !fs::is_directory(fs::absolute(path).parent_path())) {
    throw InputError(fmt::format("cannot write '{}': it must be a file in a folder that exists", path.string()));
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
