#pragma once

#include "campaign/run_options.h"
#include "model/event.h"

// Each throws InputError.
namespace mitsuite {

// One job for each --command.
std::vector<Job> command_jobs(const CommandOptions& options, const Notify& notify);

// What a user's own workload gets of our environment: the usual variables, and those named.
TextMap environment_with(const std::vector<std::string>& names);

}  // namespace mitsuite
