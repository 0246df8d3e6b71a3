#pragma once

#include <optional>

#include "runners/runner.h"

// What the runner of --command offers beyond its trials.
namespace mitsuite {

inline constexpr const char* command_runner_name = "command";

// Nothing unless the job is a command with a --teardown.
std::optional<std::string> teardown_line(const Job& job);

// Runs that line, if there is one. Throws Failure unless it succeeds.
void run_teardown(const Job& job, Workspace& workspace);

}  // namespace mitsuite
