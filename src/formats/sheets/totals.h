#pragma once

#include <set>
#include <string>
#include <vector>

#include "formats/sheets/rows.h"

namespace mitsuite {

// The tests that are named like a total or an average, and on every side have the sum or the mean
// of the others for their value. In a summary they would count those a second time.
std::set<std::string> find_totals(const std::vector<TrialRow>& rows);

}  // namespace mitsuite
