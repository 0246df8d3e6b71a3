#pragma once

#include "input/csv.h"
#include "model/result.h"

namespace mitsuite {

// One row per trial. Throws InputError with file and line.
Result read_result_csv(std::string_view text, const std::string& source,
                       DecimalMark mark = DecimalMark::unknown);

// Higher for rates, lower for times, none where the unit does not tell.
Direction direction_of_unit(const std::string& unit);

}  // namespace mitsuite
