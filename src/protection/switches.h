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

// What a switch of all_on_but_one() is chiefly there for, given the files whose lines it changed.
// Null for an unknown name.
const Mitigation* main_vulnerability(const std::string& lone_switch,
                                     const std::vector<std::string>& changed_files);

// The CVEs that a boot in this configuration would leave open on a machine in this state.
std::vector<std::string> cves_opened(const Configuration& configuration, const State& state);

// Why a boot in this configuration would be no different from this default state, as a clause.
// Nothing if it would differ, or might.
std::optional<std::string> predict_no_effect(const Configuration& configuration,
                                             const State& default_state);

// Why this parameter changes nothing that a guest of ours really pays, as a clause.
std::optional<std::string> why_meaningless_in_guest(const std::string& parameter);

}  // namespace mitsuite
