#pragma once

#include "runners/plugin/interface_v1.h"
#include "runners/runner.h"

namespace mitsuite {

// Presents a version 1 plugin as a Runner, translating between its frozen types and the model's.
// `plugin` must outlive the adapter.
std::unique_ptr<Runner> adapt_plugin(const plugin_v1::Runner& plugin);

}  // namespace mitsuite
