#pragma once

#include <string>
#include <vector>

#include "analysis/gate.h"

namespace mitsuite {

// "--fail-above"
const char* gate_option(GateKind kind);
// "the cost's interval, +1.0% to +2.0%, lies below 5%"
std::string gate_finding_text(const Comparison& comparison, const GateDecision& decision,
                              const GateDecision::Item& item);

// A line for each machine and configuration, and a last one for the decision as a whole. If there
// are more than `most_items`, it has the worst of them.
std::vector<std::string> gate_lines(const Comparison& comparison, const GateDecision& decision,
                                    std::size_t most_items = SIZE_MAX);

}  // namespace mitsuite
