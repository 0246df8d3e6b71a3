#pragma once

#include "runners/runner.h"

// A plugin is a shared library that defines a Runner and names it once:
//   MITSUITE_PLUGIN(MyRunner)
namespace mitsuite {

// Differs between standard libraries whose objects cannot be passed to each other.
inline constexpr int plugin_library_signature = 1000 * sizeof(std::string) + sizeof(TextMap);

}  // namespace mitsuite

// MITSUITE_INTERFACE_DIGEST changes with any of the types above, so a plugin that was built with
// other ones is refused.
#define MITSUITE_PLUGIN(RunnerType)                                          \
  extern "C" {                                                               \
  [[gnu::visibility("default")]] int mitsuite_interface_version() {          \
    return MITSUITE_INTERFACE_DIGEST;                                        \
  }                                                                          \
  [[gnu::visibility("default")]] int mitsuite_library_signature() {          \
    return mitsuite::plugin_library_signature;                               \
  }                                                                          \
  [[gnu::visibility("default")]] const mitsuite::Runner* mitsuite_runner() { \
    static const RunnerType runner{};                                        \
    return &runner;                                                          \
  }                                                                          \
  }
