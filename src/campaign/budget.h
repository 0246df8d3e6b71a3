#pragma once

#include "campaign/time_estimate.h"
#include "store/journal.h"

// Makes the best use of --budget. The noise between visits is the larger, so rounds come first, and
// the time that is left goes to trials. The first round follows an estimate, and each later one the
// time that the round before it took.
namespace mitsuite {

// Sets the rounds and the first round's trials, and gives the rounds that the estimate has room
// for. Throws Unavailable if those cannot give an interval.
int fit_to_budget(Plan& plan);

// The budget, in whole ten minutes, with which the plan gets its usual rounds and time for trials.
double ample_budget_seconds(const Plan& plan);

// Each job's trials in a round; nothing if the round would not end within the budget. It reads only
// the journal's earlier rounds, so that its answer stays the same.
std::optional<std::vector<int>> budgeted_trials(const Plan& plan, const Journal& journal,
                                                int round);

}  // namespace mitsuite
