#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/csv.h"

// The ways in which people lay out results in a spreadsheet.
namespace mitsuite {

// A table with one row for each trial, whatever the file's own layout.
struct TrialTable {
  CsvTable table;
  std::vector<std::string> warnings;
};

// Throws InputError with file, line, and an example of a good table.
TrialTable read_trial_table(std::string_view text, const std::string& source);

// Those that say something about a trial, such as "machine", "unit" and "value".
const std::vector<std::string>& trial_column_names();
// One of those, under its own name or another usual one.
std::optional<std::size_t> trial_column(const CsvTable& table, const std::string& name);

}  // namespace mitsuite
