#pragma once

#include <string>

#include "analysis/comparison.h"

namespace mitsuite {

// The answer for one machine and configuration, and which tests it lacks. It is not escaped.
std::string headline(const Comparison& comparison, const Pairing& pairing);

}  // namespace mitsuite
