#pragma once

#include "analysis/comparison.h"
#include "report/page.h"

namespace mitsuite {

// For each of Overview::services: its cost with the interval, and then the scores that it rests on,
// or with several machines their range. Columns that no service has are left out.
Table service_table(const Comparison& comparison, const Overview& overview);

// "16.3%", for a cost of 14%. Empty unless the service clearly needs more hosts.
std::string extra_hosts_text(const ServiceFigure& service);

}  // namespace mitsuite
