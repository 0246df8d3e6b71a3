#pragma once

#include "analysis/comparison.h"

namespace mitsuite {

// Fills in what was switched and what else differs between the two sides.
void note_differences(const Result& result, Pairing& pairing);

// What a reader must know before trusting the numbers, each with what to do about it.
std::vector<std::string> cautions(const Comparison& comparison);

}  // namespace mitsuite
