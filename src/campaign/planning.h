#pragma once

#include "campaign/run_options.h"
#include "model/event.h"

// From what the user asks to a plan. Nothing here changes anything; faults are thrown as
// InputError.
namespace mitsuite {

inline constexpr int default_rounds = 6;

struct NamedPlan {
  std::string name;  // Of the result.
  Plan plan;
};

NamedPlan plan_campaign(const RunOptions& options, const Notify& notify);
// As if this machine had these processors.
NamedPlan plan_campaign_on(const CpuList& host_cpus, const RunOptions& options,
                           const Notify& notify);

// Two sides, "first" and "second", that ask for nothing and so are the same configuration.
Plan plan_calibration(RunOptions options, const Notify& notify);

// A new campaign that repeats a finished one for `rounds` rounds.
Plan plan_more_rounds(Plan finished, int rounds);

// Tools, disk, memory and open files. Throws Unavailable.
void require_machine_fits(const Plan& plan);

}  // namespace mitsuite
