#pragma once

#include <stdexcept>

#include "interface_v1.h"

// Installed as <mitsuite/plugin.h>, for plugins only; mitsuite itself does not include it. A plugin
// is a shared library that defines a Runner and names it once:
//   MITSUITE_PLUGIN(MyRunner)
namespace mitsuite {

// A later release goes on loading every earlier version.
inline constexpr int plugin_interface_version = 1;

using namespace plugin_v1;

// Exceptions cross the interface in both directions and are matched by their full names, so these
// four stay outside the versioned namespace.

// Wrong usage or unusable input. The message says what to change.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A broken run. The message is recorded as the reason why the trial failed.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A step passed its deadline. The job's other trials in this visit are not run.
class Timeout : public Failure {
 public:
  using Failure::Failure;
};

// The user asked to stop. Let it pass.
class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

}  // namespace mitsuite

#define MITSUITE_PLUGIN(RunnerType)                                          \
  extern "C" {                                                               \
  [[gnu::visibility("default")]] int mitsuite_interface_version() {          \
    return mitsuite::plugin_interface_version;                               \
  }                                                                          \
  [[gnu::visibility("default")]] int mitsuite_library_signature() {          \
    return mitsuite::plugin_library_signature;                               \
  }                                                                          \
  [[gnu::visibility("default")]] const mitsuite::Runner* mitsuite_runner() { \
    static const RunnerType runner{};                                        \
    return &runner;                                                          \
  }                                                                          \
  }
