#pragma once

#include "host/perf_counter.h"
#include "model/visit.h"

namespace mitsuite {

// The kernel's running totals for the whole machine, which take in servers and clients alike.
Counters read_counters();
Counters counters_since(const Counters& start);

// Running totals for this process's descendants. Reading them takes some milliseconds.
Usage read_usage();
Usage usage_since(const Usage& start);

// For this process and all that it starts from now on. Throws Failure if they cannot be counted.
PerfCounter count_system_calls();
// Empty if they can.
std::string system_call_counting_obstacle();

}  // namespace mitsuite
