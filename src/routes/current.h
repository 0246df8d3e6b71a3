#pragma once

#include "routes/route.h"

namespace mitsuite {

// Measures the running kernel as it is.
std::unique_ptr<Route> make_current_route();

}  // namespace mitsuite
