#pragma once

#include "campaign/run_options.h"
#include "cli/options.h"

namespace mitsuite {

// --command, and the options that go with it. It takes the parser's callback.
void add_command_options(CLI::App& app, CommandOptions& options);

}  // namespace mitsuite
