#pragma once

#include "tests/support/testing.h"

// Other systems, compilers and servers for the slow tier. Each is made once, and cached.
namespace mitsuite {

// Runs Bash text in a folder, with the functions of scripts/ and tests/systems/ at hand, and
// expects it to succeed.
Output run_system_script(const std::string& text, const fs::path& folder = SOURCE_DIR);

// Builds the bundle, and unpacks it so that it has ROOT/bin.
void unpack_bundle(const fs::path& root);

}  // namespace mitsuite
