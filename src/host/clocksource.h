#pragma once

#include <string>

namespace mitsuite {

// The kernel's name for it, with fact::slow_clock_suffix if each reading of the clock enters the
// kernel, and so pays for the protections. Empty if it is not known.
std::string clocksource();

}  // namespace mitsuite
