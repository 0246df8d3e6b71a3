#pragma once

#include "input/csv.h"
#include "model/result.h"
#include "model/units.h"

namespace mitsuite {

// One row per trial. Throws InputError with file and line.
Result read_result_csv(std::string_view text, const std::string& source,
                       DecimalMark mark = DecimalMark::unknown);

}  // namespace mitsuite
