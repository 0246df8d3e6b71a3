#pragma once

#include "analysis/comparison.h"
#include "analysis/samples.h"

namespace mitsuite {

// Nothing unless the machine has default, off, and a configuration with all protections on but one.
std::optional<Attribution> attribute_costs(const Result& result,
                                           const std::vector<ServedJob>& served_jobs,
                                           const SidesByConfiguration& sides);

}  // namespace mitsuite
