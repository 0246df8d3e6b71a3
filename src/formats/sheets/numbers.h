#pragma once

#include "formats/read_options.h"
#include "formats/sheets/csv.h"

namespace mitsuite {

// What people and programs write for a run that failed: "n/a", "NaN", "#DIV/0!" and the like.
bool marks_a_failure(const std::string& cell);
// With either decimal mark.
bool is_a_number(const std::string& cell);

// Reads one column as numbers, with one decimal mark throughout. An empty cell and the mark of a
// failure give nothing. Where `mark` is unknown and the values do not show it, throws InputError.
std::vector<std::optional<double>> read_number_column(const CsvTable& table, std::size_t column,
                                                      DecimalMark mark, const std::string& source);

}  // namespace mitsuite
