#pragma once

#include "model/event.h"
#include "model/plan.h"

namespace mitsuite {

// Adds the configurations of --each-mitigation and --each-setting, once Plan::default_state is
// known. Throws InputError if there are none.
void add_configurations_for_machine(Plan& plan, const Notify& notify);

}  // namespace mitsuite
