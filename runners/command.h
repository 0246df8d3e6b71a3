#pragma once

#include <optional>

#include "runners/runner.h"

// What the runner of service files and --command offers beyond its trials.
namespace mitsuite {

// A run at a fixed rate was broken, as it is while a server is too cold to hold that rate.
class FellBehind : public Failure {
 public:
  using Failure::Failure;
};

// Nothing unless the job is one of those, and has a teardown.
std::optional<std::string> teardown_line(const Job& job);

// Runs that line, if there is one. Throws Failure unless it succeeds.
void run_teardown(const Job& job, Workspace& workspace);

}  // namespace mitsuite
