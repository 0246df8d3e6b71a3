#pragma once

#include "analysis/comparison.h"

namespace mitsuite {

// Nothing unless the machine has default, off, and a configuration with all protections on but one.
std::optional<Attribution> attribute_costs(const Result& result, const std::string& machine);

}  // namespace mitsuite
