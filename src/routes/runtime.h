#pragma once

#include "routes/route.h"

namespace mitsuite {

// Switches protections for the length of a visit, with no reboot.
std::unique_ptr<Route> make_runtime_route();

}  // namespace mitsuite
