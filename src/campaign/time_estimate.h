#pragma once

#include "model/plan.h"

// How long a plan takes, on ordinary hardware or under emulation. Jobs that do not know their
// length count as a second.
namespace mitsuite {

// One job in one visit: its start, its warm-up and its trials. It asks no runner, so it is quick.
double job_seconds(const Plan& plan, const Job& job);

double estimated_seconds(const Plan& plan);

}  // namespace mitsuite
