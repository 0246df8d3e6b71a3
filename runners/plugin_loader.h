#pragma once

#include "runners/runner.h"

namespace mitsuite {

// The library stays loaded. Throws InputError if it is no plugin that this release can use.
const Runner& load_plugin(const std::string& path);

}  // namespace mitsuite
