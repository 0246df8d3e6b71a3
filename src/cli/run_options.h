#pragma once

#include "campaign/run_options.h"
#include "cli/options.h"

namespace mitsuite {

// Headings in --help. The second and the third have the options that say what to measure.
inline constexpr const char* main_group = "Main options";
inline constexpr const char* jobs_group = "What to measure";
inline constexpr const char* own_command_group = "A command of your own";

// The targets, and which of their jobs.
void add_job_options(CLI::App& app, RunOptions& options);
// What `run` and `calibrate` share: the length of the jobs, the guest and the scratch folder.
void add_measuring_options(CLI::App& app, RunOptions& options);

// What only `run` has: the route and the result's name; and the configurations.
void add_main_options(CLI::App& app, RunOptions& options);
void add_comparing_options(CLI::App& app, RunOptions& options);

}  // namespace mitsuite
