#pragma once

#include <vector>

#include "model/input.h"

namespace mitsuite {

// Gives each visit of another program a machine and a configuration, from its identifier, hardware
// and security text. A visit that stays in doubt gets a name under which it is never taken for
// `off` or `default`.
void identify_foreign_visits(std::vector<Input>& inputs, Remarks& remarks);

}  // namespace mitsuite
