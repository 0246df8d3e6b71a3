#pragma once

namespace mitsuite {

// Parses argv, runs the command, reports what it throws, and gives the exit status.
int run_command_line(int argc, char** argv);

}  // namespace mitsuite
