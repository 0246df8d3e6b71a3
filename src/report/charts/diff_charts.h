#pragma once

#include "analysis/diff.h"
#include "report/charts/chart.h"

namespace mitsuite::charts {

// Each test's cost before and after, and then its change of speed, as far as they are known.
std::vector<Chart> overview_charts(const Diff& diff);
// The first of those, unless only the speed got worse.
std::optional<Chart> main_chart(const Diff& diff);
// With the bars of each machine.
std::vector<NamedChart> chart_of_each_test(const Diff& diff);

}  // namespace mitsuite::charts
