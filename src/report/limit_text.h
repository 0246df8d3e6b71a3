#pragma once

#include <string>
#include <vector>

#include "analysis/comparison.h"

namespace mitsuite {

// What limited each service, and which figure therefore gives its cost.
std::vector<std::string> limit_sentences(const Comparison& comparison,
                                         const std::vector<const Pairing*>& pairings);

}  // namespace mitsuite
