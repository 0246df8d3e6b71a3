#pragma once

#include "campaign/time_estimate.h"
#include "store/journal.h"

// Makes the best use of --budget. The noise between visits is the larger, so rounds come first, and
// the time that is left goes to trials. The first round follows a probe, and each later one the
// time that the round before it took.
namespace mitsuite {

// Sets the most rounds that the campaign may make, as if on ordinary hardware. Throws Unavailable
// if even that cannot give an interval.
void fit_to_budget(Plan& plan);

// Sets the first round's trials, and gives the rounds that should fit. Throws likewise.
int size_first_round(Plan& plan);

// Whether the campaign is over, and planned rounds or trials were left out.
bool ended_for_want_of_time(const Plan& plan, const Journal& journal);
// If that left it too few rounds for an interval: why, and which budget would do.
std::optional<std::string> budget_shortfall(const Plan& plan, const Journal& journal);

// The budget, in whole ten minutes, with which the plan gets its usual rounds and time for trials.
double ample_budget_seconds(const Plan& plan);

// Each job's trials in a round; nothing if the round would not end within the budget. It reads only
// the journal's earlier rounds, so that its answer stays the same.
std::optional<std::vector<int>> budgeted_trials(const Plan& plan, const Journal& journal,
                                                int round);

}  // namespace mitsuite
