#pragma once

#include "analysis/history.h"

namespace mitsuite {

// Only the latest run of each line is current. A line is retired once it has missed two of its
// usual runs while another went on, or if it was a machine's one trial of a configuration. This
// also notes the machines whose latest run has nothing to compare.
void find_what_is_current(History& history, const CompareOptions& options);

}  // namespace mitsuite
