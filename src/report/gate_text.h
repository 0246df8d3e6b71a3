#pragma once

#include <string>
#include <vector>

#include "analysis/gate.h"

namespace mitsuite {

// A line for each machine and configuration, and a last one for the decision as a whole.
std::vector<std::string> gate_lines(const Comparison& comparison, const GateDecision& decision);

}  // namespace mitsuite
