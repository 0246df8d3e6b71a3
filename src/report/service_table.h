#pragma once

#include "analysis/comparison.h"
#include "report/page.h"

namespace mitsuite {

// A line for each of Overview::services, without the columns that none of them has.
Table service_table(const Comparison& comparison, const Overview& overview);
// What its marks mean; empty if it has none.
std::string service_legend(const Overview& overview);

// "16.3%", for a cost of 14%. Empty unless the service clearly needs more machines.
std::string more_machines_text(const ServiceFigure& service);

}  // namespace mitsuite
