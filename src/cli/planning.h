#pragma once

#include "cli/command.h"
#include "model/plan.h"

// From the arguments of `run` to a plan. Nothing here changes anything; faults are thrown as
// InputError.
namespace mitsuite {

std::vector<Parameter> planning_parameters();

struct NamedPlan {
  std::string name;  // Of the result.
  Plan plan;
};

NamedPlan plan_from(const Arguments& arguments);

// For --each-mitigation, once the route has found the default state.
void add_lone_switches(Plan& plan);

// Tools, disk, memory and open files.
void require_machine_fits(const Plan& plan);

}  // namespace mitsuite
