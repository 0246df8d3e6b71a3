#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/csv.h"
#include "model/job.h"

// The first half of reading results from CSV: from cells to typed rows. csv_import.h makes visits
// and tests of them.
namespace mitsuite {

// One trial. What the row leaves blank is empty.
struct TrialRow {
  std::size_t line = 0;
  std::string machine, configuration, profile, test;  // Each name is spelled one way in all rows.
  std::string round, visit;                           // "1.0" is written "1".
  std::string vendor, unit;
  std::optional<double> value;
  Direction direction = Direction::none;
  std::optional<bool> primary;
  bool emulated = false;
};

struct TrialRows {
  std::vector<TrialRow> rows;
  std::vector<std::string> warnings;
};

// Throws InputError with file and line.
TrialRows read_trial_rows(std::string_view text, const std::string& source, DecimalMark mark);

}  // namespace mitsuite
