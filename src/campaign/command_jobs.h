#pragma once

#include "campaign/run_options.h"
#include "model/event.h"

// Each throws InputError.
namespace mitsuite {

// One job for each --command.
std::vector<Job> command_jobs(const CommandOptions& options, const Notify& notify);

// What a service file's lines get of our environment: the usual variables, and those named in the
// file or with --env. Throws InputError if one is not set, or is one that mitsuite sets itself.
TextMap service_environment(const Service& service, const std::vector<std::string>& named_with_env);

}  // namespace mitsuite
