#pragma once

#include "cli/options.h"
#include "cli/reading.h"
#include "report/page.h"

// Where a report goes, and in which format.
namespace mitsuite {

struct OutputOptions {
  std::vector<Format> formats;  // Those that the command has. The first is the default.
  std::optional<Format> format;
  std::string file = "-";  // "-" is standard output.
};

// --format and --output.
void add_output_options(CLI::App& parser, OutputOptions& options);

// --format, else what the file's extension says, else the default. Throws InputError.
Format output_format(const OutputOptions& options);

// A file gets no colour, and its lines are not wrapped.
Terminal terminal_for(const OutputOptions& options);

// Standard output. If that is a terminal, a report gets one screen, less the lines that are printed
// beside it.
Terminal one_screen(std::size_t other_lines);

// Throws InputError if `file`, under any name, is read by the command or is part of a stored
// result.
void require_safe_output(const std::string& file, const InputOptions& input);

void write_output(const std::string& file, const std::string& text);

}  // namespace mitsuite
