#pragma once

#include "analysis/history.h"
#include "report/charts/chart.h"

namespace mitsuite::charts {

// The cost run by run, and then the speed, as far as they are known. `caveats` are those of the
// history.
std::vector<Chart> run_charts(const History& history, const History::Line& line,
                              const std::vector<std::string>& caveats);
// The first of those for the line that the headline is about, unless only its speed got worse.
std::optional<Chart> main_chart(const History& history);
// For each machine.
std::vector<NamedChart> chart_of_each_test(const History& history);

}  // namespace mitsuite::charts
