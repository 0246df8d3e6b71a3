#pragma once

#include "cli/command.h"
#include "model/plan.h"

// From the arguments of `run` to a plan. Nothing here changes anything; faults are thrown as InputError.
namespace mitsuite {

std::vector<Parameter> planning_parameters();

struct NamedPlan {
  std::string name;  // Of the result.
  Plan plan;
};

NamedPlan plan_from(const Arguments& arguments);

// Tools, disk, memory and open files.
void require_machine_fits(const Plan& plan);

}  // namespace mitsuite
