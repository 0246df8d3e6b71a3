#pragma once

#include <string>
#include <string_view>

#include "model/visit.h"

namespace mitsuite {

State read_running_state();

// Reads a saved `grep -r . /sys/devices/system/cpu/vulnerabilities` or `lscpu` output. Throws
// InputError.
State parse_state_dump(std::string_view text, const std::string& source);

}  // namespace mitsuite
