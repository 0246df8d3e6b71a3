#pragma once

#include "parsers/log.h"
#include "parsers/parsers.h"

namespace mitsuite {

// The scores and settings of sysbench's cpu, memory, threads, mutex and fileio tests.
Parsed read_sysbench_system_test(const Log& log);

}  // namespace mitsuite
