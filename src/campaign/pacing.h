#pragma once

#include <string>
#include <vector>

#include "model/plan.h"
#include "runners/runner.h"

// How closely the sides of one job can alternate, when their visits are open together.
namespace mitsuite {

enum class Pacing {
  one_at_a_time,  // The job is stopped on one side before it starts on the next.
  whole_trials,   // It is alive on all sides, and each runs a trial while the others are paused.
  turns,
};

// Whether its prepared data works only where it was made, so that one job at a time can have it.
bool is_tied_to_one_path(const Needs& needs);

// Within a budget, only an application that stays running is worth a run that gives no score.
bool warms_up(const Plan& plan, const Job& job, const Needs& needs);
// What --quick or a budget leaves for that; nothing if there is no limit.
std::optional<double> most_warm_up_seconds(const Plan& plan, const Job& job);

// The closest that is sound, as far as can be known before it runs.
Pacing pacing_for(const Plan& plan, const Needs& needs);

// The length of the plan's turns; 0 if no job will take any.
double turn_seconds_in_use(const Plan& plan);

// Sentences on where the plan's sides cannot take turns, and why.
std::vector<std::string> pacing_notes(const Plan& plan);

}  // namespace mitsuite
