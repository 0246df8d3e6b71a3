#pragma once

#include "campaign/planning.h"

// Says what a run will do.
namespace mitsuite {

// "23 jobs, 2 trials each after a warm-up, in 6 rounds of off, default via reboot: about 1.2 h."
std::string plan_sentence(const Plan& plan);

struct DryRun {
  NamedPlan named;
  std::vector<std::string> risks;      // What the user must agree to.
  std::vector<std::string> obstacles;  // What would stop the run on this machine.
};

std::string dry_run_json(const DryRun& run);
std::string dry_run_table(const DryRun& run);

}  // namespace mitsuite
