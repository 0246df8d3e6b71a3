#pragma once

#include <string>
#include <string_view>

#include "model/visit.h"

namespace mitsuite {

State read_running_state();

// The state in a dump of one machine; see read_state_dump(). Throws InputError.
State parse_state_dump(std::string_view text, const std::string& source);

}  // namespace mitsuite
