#pragma once

#include "analysis/comparison.h"

namespace mitsuite {

// One for each test in the summaries of these pairings, costliest first.
std::vector<ServiceFigure> find_services(const Comparison& comparison,
                                         const std::vector<std::size_t>& pairings);

}  // namespace mitsuite
