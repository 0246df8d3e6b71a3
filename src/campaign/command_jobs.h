#pragma once

#include "campaign/run_options.h"
#include "model/event.h"

namespace mitsuite {

// One job for each --command. Throws InputError.
std::vector<Job> command_jobs(const CommandOptions& options, const Notify& notify);

}  // namespace mitsuite
