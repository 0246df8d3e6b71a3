#pragma once

#include <string>
#include <vector>

#include "model/visit.h"

// The configurations that a boot can ask for. These functions throw InputError.
namespace mitsuite {

const std::vector<Configuration>& built_in_configurations();

// From "NAME=SETTINGS", where settings are known protection parameters and "kernel=PATH".
Configuration define_configuration(const std::string& definition);

// Looks each name up among the defined and the built-in ones.
std::vector<Configuration> choose_configurations(const std::vector<std::string>& names,
                                                 const std::vector<Configuration>& defined);

// What to pass to a kernel of this release, which may be older than `mitigations=`.
std::vector<std::string> boot_parameters(const Configuration& configuration, const std::string& release);

}  // namespace mitsuite
