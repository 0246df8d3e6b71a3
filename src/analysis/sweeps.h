#pragma once

#include "analysis/comparison.h"

namespace mitsuite {

// One sweep for each family of primary tests that differ only in options, along the option with the
// most values.
std::vector<Sweep> find_sweeps(const Result& result, const std::vector<Row>& rows);

}  // namespace mitsuite
