#pragma once

#include "formats/sheets/layouts.h"
#include "model/job.h"

// From cells to typed rows. sheet.h makes visits and tests of them.
namespace mitsuite {

// One trial. What the row leaves blank is empty.
struct TrialRow {
  std::size_t line = 0;
  std::string machine, configuration, profile, test;  // Each name is spelled one way in all rows.
  std::string round, visit;                           // "1.0" is written "1".
  std::string unit, kernel;
  std::string date;  // "YYYY-MM-DD HH:MM:SS"
  TextMap facts;     // Of its visit.
  TextMap options;   // Of its test.
  std::optional<double> value;
  Direction direction = Direction::none;
  std::optional<bool> primary;
  bool emulated = false;
};

struct TrialRows {
  std::vector<TrialRow> rows;
  std::vector<std::string> warnings;
  std::vector<Omission> omissions;
};

// Throws InputError with file and line.
TrialRows read_trial_rows(TrialTable table, const std::string& source, DecimalMark mark);

}  // namespace mitsuite
