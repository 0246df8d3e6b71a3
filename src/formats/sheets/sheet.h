#pragma once

#include "formats/read_options.h"
#include "model/input.h"

namespace mitsuite {

// A sheet's visit that `show --format csv` wrote has the original's id, followed by this.
inline constexpr const char* exported_visit_suffix = " exported";

// In any layout of layouts.h. Throws InputError with file and line.
Input read_sheet(std::string_view text, const std::string& source, const ReadOptions& options = {});

}  // namespace mitsuite
