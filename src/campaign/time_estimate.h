#pragma once

#include "model/plan.h"

// How long a plan takes: as its probe found, or else on ordinary hardware or under emulation. Jobs
// that do not know their length count as a second.
namespace mitsuite {

// These four ask no runner, so they are quick, and work without the plan's plugins.
double trial_seconds(const Plan& plan, const Job& job);
double start_and_stop_seconds(const Plan& plan, const Job& job);
// One job in one visit: its start, its warm-up and its trials.
double job_seconds(const Plan& plan, const Job& job);
// From the last trial to the end: the way back into the usual boot.
double closing_seconds(const Plan& plan);

// Where a visit's time goes.
struct VisitCosts {
  double fixed_seconds = 0;           // Getting there, starting each job and warming it up.
  std::vector<double> trial_seconds;  // For each job, what one more trial adds.
};
VisitCosts estimated_costs(const Plan& plan);

// Preparing the data, once.
double preparation_seconds(const Plan& plan);

double estimated_seconds(const Plan& plan);

// Of this machine or of guests. With a budget, the most that there may be.
int planned_boots(const Plan& plan);

}  // namespace mitsuite
