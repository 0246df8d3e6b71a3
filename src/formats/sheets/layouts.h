#pragma once

#include "formats/sheets/columns.h"
#include "model/omission.h"

// The three ways in which people lay out results in a spreadsheet.
namespace mitsuite {

// A table with one row for each trial, whatever the file's own layout.
struct TrialTable {
  CsvTable table;
  std::vector<Role> roles;  // In step with its titles. None is Role::scores.
  std::vector<Omission> omissions;
};

// Throws InputError with file, line, and an example of a good table.
TrialTable read_trial_table(std::string_view text, const std::string& source,
                            const StatedRoles& stated);

// Throws InputError, with the --column that settles it.
[[noreturn]] void ask_for_role(const std::string& source, std::size_t line,
                               const std::string& title, const std::string& doubt);

}  // namespace mitsuite
