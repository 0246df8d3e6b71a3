#pragma once

#include "runners/runner.h"

// Installed as <mitsuite/plugin.h>. A plugin is a shared library that defines a Runner and names it once:
//   MITSUITE_PLUGIN(MyRunner)
namespace mitsuite {

// A later release goes on loading every earlier version.
inline constexpr int plugin_interface_version = 1;

// Differs between standard libraries whose objects cannot be passed to each other.
inline constexpr int plugin_library_signature = 1000 * sizeof(std::string) + sizeof(TextMap);

}  // namespace mitsuite

#define MITSUITE_PLUGIN(RunnerType)                                                                              \
  extern "C" {                                                                                                   \
  [[gnu::visibility("default")]] int mitsuite_interface_version() { return mitsuite::plugin_interface_version; } \
  [[gnu::visibility("default")]] int mitsuite_library_signature() { return mitsuite::plugin_library_signature; } \
  [[gnu::visibility("default")]] const mitsuite::Runner* mitsuite_runner() {                                     \
    static const RunnerType runner{};                                                                            \
    return &runner;                                                                                              \
  }                                                                                                              \
  }
