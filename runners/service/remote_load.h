#pragma once

#include "runners/runner.h"

namespace mitsuite {

struct RemoteRun {
  Output output;
  double cpu_seconds = 0;  // On the other machine.
};

// Runs a shell line's command on the service's `host`, through the user's own ssh, as the trial's
// load. It leaves the line's exit status to the caller, and throws Failure if the connection fails.
// The other machine ends the load by itself within seconds of losing the connection.
RemoteRun run_remote_load(const Job& job, const Command& load, Workspace& workspace);

}  // namespace mitsuite
