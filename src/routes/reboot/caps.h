#pragma once

#include <chrono>

#include "model/plan.h"

// The caps of a reboot campaign. They are far above any honest run, and only have to end one that
// has gone wrong.
namespace mitsuite {

// What systemd allows the unit past the campaign's limit of time, so that it can end in order.
inline constexpr std::chrono::minutes time_to_end{20};

// Boots into a configuration.
int boot_limit(const Plan& plan);
// From when the data is prepared.
std::chrono::seconds time_limit(const Plan& plan);

std::string safety_caps_text(const Plan& plan);

}  // namespace mitsuite
