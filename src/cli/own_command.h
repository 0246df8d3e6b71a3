#pragma once

#include "cli/command.h"
#include "model/job.h"

// --command and the options that go with it.
namespace mitsuite {

std::vector<Parameter> own_command_parameters();

// One job for each --command. Throws InputError.
std::vector<Job> own_command_jobs(const Arguments& arguments);

}  // namespace mitsuite
