#pragma once

#include "campaign/run_options.h"
#include "cli/options.h"

namespace mitsuite {

// What `run` and `calibrate` share: the jobs, their length, the guest and the scratch folder.
void add_measuring_options(CLI::App& app, RunOptions& options);

// What only `run` has: the result's name, the route and the configurations.
void add_comparing_options(CLI::App& app, RunOptions& options);

}  // namespace mitsuite
