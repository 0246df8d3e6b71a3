#pragma once

#include "analysis/comparison.h"
#include "report/charts/chart.h"

// What one machine's cost depends on.
namespace mitsuite::charts {

// The cost against the values of one option.
LineChart sweep_chart(const Comparison& comparison, const Pairing& pairing, const Sweep& sweep);

// Each test's cost against its rate of system calls, of context switches, and so on.
std::vector<LineChart> activity_charts(const Comparison& comparison, const Pairing& pairing);

}  // namespace mitsuite::charts
