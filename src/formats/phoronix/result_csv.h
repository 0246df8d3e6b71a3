#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/read_options.h"
#include "model/result.h"

namespace mitsuite {

// What Phoronix's result-file-to-csv writes: a column for each system, with its hardware and
// software above its scores. Nothing if the text is another table. As from result XML, the visits
// have no names yet. Throws InputError.
std::optional<Result> read_phoronix_csv(std::string_view text, const std::string& source,
                                        DecimalMark mark);

}  // namespace mitsuite
