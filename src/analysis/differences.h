#pragma once

#include "analysis/comparison.h"

namespace mitsuite {

// Fills in what was switched and what else differs between the two sides.
void note_differences(const Result& result, Pairing& pairing);

}  // namespace mitsuite
