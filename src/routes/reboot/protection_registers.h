#pragma once

#include <string>
#include <vector>

#include "model/visit.h"
#include "routes/reboot/host_paths.h"

// A kexec does not reset the processor, and a kernel that wants a protection off often just leaves
// its bit alone. The protection then stays on, whatever the kernel reports.
namespace mitsuite {

// Those that are on in a register of any core though `state` does not report them, each as in
// "Automatic IBRS (CPU 0-3)". Throws Failure if the registers cannot be read.
std::vector<std::string> unreported_protections(const State& state, const HostPaths& paths);

// Whether this installed kernel has the driver through which they are read.
bool kernel_can_read_registers(const std::string& release, const HostPaths& paths);

}  // namespace mitsuite
