#pragma once

#include "analysis/finding_types.h"
#include "analysis/limits.h"

namespace mitsuite {

// The services whose warm-up ran out before they had settled, or whose trials still rise or fall
// within their visits.
std::vector<std::size_t> find_trends(const JobLimits& limits, const SideSamples& side,
                                     const SideSamples& baseline);

// The same for one side's samples of a test. Trials that trend count only in the main test of a
// service.
bool service_trends(const Samples& samples);

}  // namespace mitsuite
