#pragma once

#include "formats/sheets/rows.h"

namespace mitsuite {

// Rows that differ in a column are never pooled unseen. So a column whose title does not tell what
// it is becomes an option of the test, if each of its values was measured on two sides; or a fact,
// which reports compare, if it describes a machine or a side. Else this throws InputError, and
// asks. `cells` is in step with `rows`.
void apply_open_column(const std::string& title, const std::vector<std::string>& cells,
                       std::vector<TrialRow>& rows, const std::string& source);

}  // namespace mitsuite
