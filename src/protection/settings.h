#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protection/configurations.h"
#include "protection/effects.h"

// The built-in configurations as they turn out on one machine.
namespace mitsuite {

struct Setting {
  Configuration configuration;
  Effects effects;
  std::string same_as;             // The configuration that it equals here; empty if none.
  bool is_as_open_as_off = false;  // It opens every CVE that `off` does.
};

// Those that this kernel understands, from the strictest to the weakest. A kernel without attack
// vectors gets its single switches in their place.
std::vector<Setting> offered_settings(const State& state, const std::string& architecture,
                                      Reach reach = Reach::boot);

// Whether it opens something, and all the CVEs that `off` does.
bool is_as_open_as_off(const Effects& effects, const State& state);

// Why a boot in this configuration would be no different from a default one, as a clause. Nothing
// if it would differ, or might.
std::optional<std::string> predict_no_effect(const Configuration& configuration,
                                             const State& state);

}  // namespace mitsuite
