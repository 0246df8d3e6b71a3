#pragma once

#include "formats/read_options.h"
#include "model/input.h"

namespace mitsuite {

// The one way in for other people's results: Phoronix XML or a sheet, told apart by content. What
// was left out stands in Result::omissions. Throws InputError with the file, the line and the
// cause.
Input input_from_bytes(std::string bytes, const std::string& source,
                       const ReadOptions& options = {});

}  // namespace mitsuite
