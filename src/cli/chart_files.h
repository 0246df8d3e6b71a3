#pragma once

#include "cli/options.h"
#include "report/charts/chart.h"

// Charts as files.
namespace mitsuite {

bool is_chart_format(Format format);

// Throws InputError if this format needs a program that is missing.
void require_chart_converter(Format format);

// SVG, PNG or PDF. Throws InputError if there is no chart.
std::string chart_file_content(const std::optional<charts::Chart>& chart, Format format);

// Writes summary.svg, and a file for each test. Makes the folder if need be.
void write_chart_folder(const std::string& folder, const std::optional<charts::Chart>& summary,
                        const std::vector<charts::NamedChart>& tests);

}  // namespace mitsuite
