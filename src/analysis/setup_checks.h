#pragma once

#include "analysis/comparison.h"
#include "analysis/samples.h"

// Warnings about how the two sides were measured. value_checks.h looks at the values themselves.
namespace mitsuite {

// Takes a pairing that has its rows and differences.
Findings check_setup(const Result& result, const Pairing& pairing);

// Failed trials, and the steal time of the side that had most.
Findings check_trials(const Result& result, const std::vector<const SideSamples*>& sides);

}  // namespace mitsuite
