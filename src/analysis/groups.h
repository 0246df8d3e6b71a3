#pragma once

#include "analysis/comparison.h"

namespace mitsuite {

// Fills comparison.groups and comparison.group_tests.
void group_machines(Comparison& comparison, GroupKey group_key);

}  // namespace mitsuite
