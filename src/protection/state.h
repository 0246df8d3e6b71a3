#pragma once

#include <string>
#include <string_view>

#include "model/visit.h"

namespace mitsuite {

State read_running_state();
// Whether KPTI runs, by the kernel's log; nothing if that does not tell.
std::optional<bool> kpti_in_arm64_log(std::string_view log);

// The state in a dump of one machine; see read_state_dump(). Throws InputError.
State parse_state_dump(std::string_view text, const std::string& source);

}  // namespace mitsuite
