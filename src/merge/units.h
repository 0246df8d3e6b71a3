#pragma once

#include <vector>

#include "model/input.h"

// One thing may be written in two ways, in one file or across several.
namespace mitsuite {

// Converts a test that comes in like units, such as s and ms, to the first of them. Warns where
// unlike units split a test.
void unify_units(std::vector<Input>& inputs, Remarks& remarks);

// Warns where a machine has CSV configurations that may be one, such as "on" and "default".
void warn_of_similar_configurations(const std::vector<Input>& inputs, Remarks& remarks);

}  // namespace mitsuite
