#pragma once

#include "input/csv.h"
#include "model/input.h"
#include "model/units.h"

namespace mitsuite {

// Visit::route of what was read from CSV. It stays when the visit is merged into XML.
inline constexpr const char* csv_route = "csv";

// In any layout of csv_layouts.h. Throws InputError with file and line.
Input read_csv_input(std::string_view text, const std::string& source, DecimalMark mark);

// The same, without the warnings.
inline Result read_result_csv(std::string_view text, const std::string& source,
                              DecimalMark mark = DecimalMark::unknown) {
  return read_csv_input(text, source, mark).result;
}

}  // namespace mitsuite
