#pragma once

#include "runners/runner.h"

namespace mitsuite {

// What differs between the architectures that guests can have. A guest runs the host's programs, so
// it always has the host's.
struct GuestPlatform {
  Tool qemu;
  std::string machine;
  std::string console;
  std::string emulated_cpu;  // An older model, which shows the most protections at work.
  bool has_firmware = false;
  std::string debian_kernel;  // The package that depends on the newest generic one.
};

// Throws InputError on an architecture that has none.
const GuestPlatform& guest_platform();

}  // namespace mitsuite
