#pragma once

#include <string>
#include <vector>

#include "formats/sheets/columns.h"
#include "formats/sheets/csv.h"

namespace mitsuite {

// Without quotes, 21,990 is two cells. That shows if the row gets too long, but not if the second
// half falls into a column that is often empty. Throws InputError where that may have happened.
void refuse_split_numbers(const CsvTable& table, const std::vector<Role>& roles,
                          const std::string& source);

}  // namespace mitsuite
