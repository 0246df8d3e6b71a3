#pragma once

#include <string>

#include "analysis/comparison.h"

namespace mitsuite {

// What the system calls that --explain counted say about the costs. Empty if none were counted.
std::string system_call_text(const Comparison& comparison, const Pairing& pairing);

}  // namespace mitsuite
