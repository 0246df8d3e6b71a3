#pragma once

#include "analysis/comparison.h"

namespace mitsuite {

// Takes a comparison that has its pairings and `by_test`.
std::optional<Overview> make_overview(const Comparison& comparison);

}  // namespace mitsuite
