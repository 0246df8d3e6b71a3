#pragma once

#include <filesystem>

#include "model/cpu_list.h"

namespace mitsuite {

// `count` of these processors, from the first NUMA node that has so many, and from separate cores
// as far as possible. All of them, if no node has enough.
CpuList cpus_on_one_node(const CpuList& usable, int count,
                         const std::filesystem::path& system = "/sys/devices/system");

}  // namespace mitsuite
