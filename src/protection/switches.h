#pragma once

#include <string>
#include <vector>

#include "model/visit.h"

namespace mitsuite {

// For each switch that is active in this state, a configuration "no-SWITCH" with every other
// protection on. Protections that turn each other back on are one switch.
std::vector<Configuration> all_on_but_one(const State& state, const std::string& architecture);

// The CVEs that a boot in this configuration would leave open on a machine in this state.
std::vector<std::string> cves_opened(const Configuration& configuration, const State& state);

}  // namespace mitsuite
