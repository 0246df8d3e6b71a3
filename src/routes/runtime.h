#pragma once

#include "routes/route.h"

namespace mitsuite {

// Switches protections for the length of a visit, with no reboot.
std::unique_ptr<Route> make_runtime_route();

// Why this machine cannot be switched to these settings; empty if it can.
std::string runtime_obstacle(const Configuration& configuration);

}  // namespace mitsuite
