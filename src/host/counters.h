#pragma once

#include "model/visit.h"

namespace mitsuite {

// The kernel's running totals for the whole machine, which take in servers and clients alike.
Counters read_counters();
Counters counters_since(const Counters& start);

}  // namespace mitsuite
