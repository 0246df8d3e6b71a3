#include "cli/output.h"

#include <fmt/format.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <fstream>

#include "cli/console.h"
#include "host/files.h"
#include "host/locations.h"
#include "model/errors.h"
#include "store/result_folder.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::string format_list(const std::vector<Format>& formats) {
  std::vector<std::string> names;
  names.reserve(formats.size());
  for (const Format format : formats) names.push_back(name_of(format));
  return join(names);
}

}  // namespace

void add_output_options(CLI::App& parser, OutputOptions& options) {
  const std::string help = fmt::format("One of {} (default: {})", format_list(options.formats),
                                       name_of(options.formats.front()));
  add_choice<Format>(parser, {"--format", "FORMAT", help}, options.format, options.formats);
  add_text(parser, {"-o,--output", "FILE", "Write to a file, whose extension picks the format"},
           options.file);
}

Format output_format(const OutputOptions& options) {
  const std::string extension = lower(fs::path(options.file).extension().string());
  if (options.format || extension.empty()) return options.format.value_or(options.formats.front());
  const std::map<std::string, Format> by_extension = {{".txt", Format::table},
                                                      {".json", Format::json},
                                                      {".csv", Format::csv},
                                                      {".md", Format::markdown},
                                                      {".markdown", Format::markdown},
                                                      {".html", Format::html},
                                                      {".htm", Format::html},
                                                      {".prom", Format::prometheus},
                                                      {".svg", Format::svg},
                                                      {".png", Format::png},
                                                      {".pdf", Format::pdf}};
  const auto found = by_extension.find(extension);
  if (found == by_extension.end() || std::ranges::count(options.formats, found->second) == 0) {
    throw InputError(fmt::format("'{}' names no format; add --format with one of: {}", extension,
                                 format_list(options.formats)));
  }
  return found->second;
}

Terminal terminal_for(const OutputOptions& options) {
  return options.file == "-" ? terminal_of(STDOUT_FILENO) : Terminal();
}

Terminal one_screen(std::size_t other_lines) {
  Terminal terminal = terminal_of(STDOUT_FILENO);
  winsize window{};
  if (::ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0) return terminal;
  const std::size_t rows = window.ws_row > 0 ? window.ws_row : 24;
  const std::size_t prompt = 1;
  terminal.rows = rows - std::min(rows - 1, other_lines + prompt);
  return terminal;
}

void require_safe_output(const std::string& file, const InputOptions& input) {
  if (file == "-") return;
  std::error_code absent;
  for (const auto& read : files_to_be_read(input)) {
    if (is_file(read) && fs::equivalent(read, file, absent))
      throw InputError("-o would overwrite the input " + read.string());
  }
  // Only a ResultWriter may change a stored result, whether it is an input or not.
  const fs::path target = fs::weakly_canonical(fs::absolute(file, absent), absent);
  const ResultFolder home(target.parent_path());
  const bool is_stored = fs::equivalent(home.path().parent_path(), results_folder(), absent);
  if (is_stored && home.exists() && std::ranges::count(home.files(), target) > 0) {
    throw InputError(fmt::format("-o would overwrite a file of the result '{}'",
                                 home.path().filename().string()));
  }
}

void write_output(const std::string& file, const std::string& text) {
  if (file == "-") return print_data(text);
  std::error_code problem;
  if (fs::status(file, problem).type() == fs::file_type::none) {
    throw InputError(fmt::format("cannot write '{}': {}", file, problem.message()));
  }
  if (file.empty() || is_folder(file) || !is_folder(fs::absolute(file).parent_path())) {
    throw InputError(
        fmt::format("cannot write '{}': it must be a file in a folder that exists", file));
  }
  const bool is_device_or_pipe = fs::exists(file) && (!is_file(file) || file.starts_with("/dev/"));
  if (is_device_or_pipe) {
    std::ofstream stream(file);
    stream << text << std::flush;
    if (!stream) fail_with_errno("write " + file);
    return;
  }
  replace_file(fs::weakly_canonical(fs::absolute(file)), text);
  print_message("Wrote " + file);
}

}  // namespace mitsuite
