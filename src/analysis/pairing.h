#pragma once

#include "analysis/comparison.h"
#include "analysis/samples.h"

namespace mitsuite {

// Compares one configuration of a machine with its baseline, which may be null. Its warnings, and
// what had to be left out, are added to `comparison`.
Pairing compare_sides(Comparison& comparison, std::shared_ptr<const SideSamples> side,
                      std::shared_ptr<const SideSamples> baseline);

}  // namespace mitsuite
