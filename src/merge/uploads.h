#pragma once

#include <vector>

#include "model/input.h"

namespace mitsuite {

// An upload replaces ids, names and command lines, so it would pass for another machine with other
// tests. This gives it back those of the input that it was made from. A visit is known by its time
// and its exact values, and a test by such a visit or else by its name.
void restore_uploads(std::vector<Input>& inputs);

}  // namespace mitsuite
