#pragma once

#include <string>
#include <vector>

#include "model/result.h"

// Which visit came after which. A result keeps the order in which its visits were added, so a night
// with a wrong clock is not the latest for ever. Dates only decide where nothing else does: among
// the rows of a sheet, and between the inputs of a merge.
namespace mitsuite {

// The indexes of its visits, the earliest first. Undated ones come before the others, as they
// stand.
std::vector<std::size_t> visits_in_order(const Result& result);

// Numbers the visits of all these results in one order, which keeps each result's own.
void put_in_one_order(const std::vector<Result*>& results);

}  // namespace mitsuite
