#pragma once

#include <string>
#include <vector>

#include "host/machine.h"
#include "model/visit.h"

// The configurations that a run can ask for. These functions throw InputError.
namespace mitsuite {

// How a route reaches a configuration decides which there are, and what their settings may be.
enum class Reach { boot, runtime };

// From "NAME=SETTINGS", where settings are known protection parameters and "kernel=PATH".
Configuration define_configuration(const std::string& definition, Reach reach = Reach::boot);

// `default` and `off` come first.
std::vector<Configuration> built_in_configurations(Reach reach,
                                                   const std::string& machine = architecture());

// Looks each name up among the defined ones, the built-in ones and the single switches. "a+b" has
// the settings of both.
std::vector<Configuration> choose_configurations(const std::vector<std::string>& names,
                                                 const std::vector<Configuration>& defined,
                                                 Reach reach = Reach::boot);

// What to pass to a kernel of this release, which may be older than `mitigations=`. Refuses
// attack-vector opt-outs that the kernel would ignore.
std::vector<std::string> boot_parameters(const Configuration& configuration,
                                         const std::string& release,
                                         const std::string& machine = architecture());

// Adds each configuration again under each of these kernels, as "off@6.12.9". Throws InputError.
std::vector<Configuration> with_further_kernels(const std::vector<Configuration>& configurations,
                                                const std::vector<std::string>& images);

}  // namespace mitsuite
