#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/visit.h"
#include "protection/mitigations.h"

namespace mitsuite {

// For each switch that is active in this state, a configuration "no-SWITCH" with every other
// protection on. Protections that turn each other back on are one switch.
std::vector<Configuration> all_on_but_one(const State& state, const std::string& architecture);

// The same names and parameters for every switch of this architecture, active or not.
std::vector<Configuration> single_switches(const std::string& architecture);

// Why this parameter changes nothing that a guest of ours really pays, as a clause.
std::optional<std::string> why_meaningless_in_guest(const std::string& parameter);

}  // namespace mitsuite
