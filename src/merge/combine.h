#pragma once

#include "model/input.h"

namespace mitsuite {

// Makes one result of several whose visits all have names. A visit met twice counts once. A visit
// whose name is taken by an unlike one is kept under a numbered name, with a warning.
Result combine(std::vector<Input> inputs, Remarks& remarks);

// Throws InputError unless the visit may join the result under its own name.
void require_poolable(const Result& result, const Visit& visit);

}  // namespace mitsuite
