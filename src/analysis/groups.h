#pragma once

#include "analysis/comparison.h"

namespace mitsuite {

// Fills comparison.groups by comparison.grouped_by.
void group_machines(Comparison& comparison);

}  // namespace mitsuite
