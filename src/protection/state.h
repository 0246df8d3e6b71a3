#pragma once

#include <string>
#include <string_view>

#include "model/visit.h"

namespace mitsuite {

State read_running_state();
// Whether KPTI runs, by the kernel's log; nothing if that does not tell.
std::optional<bool> kpti_in_arm64_log(std::string_view log);

}  // namespace mitsuite
