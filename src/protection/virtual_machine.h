#pragma once

#include <string>
#include <vector>

#include "model/visit.h"

namespace mitsuite {

// Where the processor that a hypervisor shows may make a virtual machine pay for protections that
// its host does not need. `cpuinfo` is the text of /proc/cpuinfo.
std::vector<std::string> virtual_machine_notes(const std::string& cpuinfo, const State& state);

}  // namespace mitsuite
