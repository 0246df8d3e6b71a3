#pragma once

#include "model/plan.h"

namespace mitsuite {

// Throws InputError if the plan's route would not reach a service's server or load, or would leave
// its server as it is.
void require_route_reaches_services(const Plan& plan);

// Throws Unavailable unless each server that a service file says is already there runs now.
void require_existing_servers(const Plan& plan);

}  // namespace mitsuite
