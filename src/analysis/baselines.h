#pragma once

#include "analysis/comparison.h"
#include "analysis/samples.h"

// Which side a side is compared with. A cost across two kernels would include all that else differs
// between them, so each kernel has its own baseline unless someone asked otherwise.
namespace mitsuite {

// The side is itself a baseline, and has no row.
struct IsBaseline {};

using BaselineChoice = std::variant<const SideSamples*, IsBaseline, Finding>;

BaselineChoice choose_baseline(const Comparison& comparison, const SideSamples& side,
                               const SidesByConfiguration& sides, bool across_kernels);

}  // namespace mitsuite
