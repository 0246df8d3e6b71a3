#pragma once

#include "campaign/run_options.h"
#include "model/event.h"
#include "model/result.h"

// How large the load is, and on which processors it runs. That is decided once for a campaign,
// since a side with fewer cores, as under nosmt, must still be given the same work.
namespace mitsuite {

// The processors that the jobs could have: this machine's, or a guest's on it.
CpuList cpus_for_jobs(const RunOptions& options, const CpuList& host_cpus);

// Throws InputError if the lists for pinning overlap, or name a processor that is not there.
Placement plan_placement(const RunOptions& options, const CpuList& cpus);

// Whether they differ in the number of processors, or in a protection between the threads of a
// core.
bool differ_in_sibling_threads(const std::vector<Configuration>& configurations);

// The layout that the options call for. Nothing if each profile is to have its own. Throws
// InputError if they contradict each other.
std::optional<Layout> plan_layout(const RunOptions& options,
                                  const std::vector<Configuration>& configurations,
                                  const Notify& notify);

// What options that are set to "auto" follow.
int cores_for_sizing(const Placement& placement);

// Gives each job the placement, and a guest its cores where the load depends on them. Throws
// InputError if pinning or one core applies to no job.
void place_jobs(Plan& plan, const RunOptions& options, const Placement& placement,
                const CpuList& cpus);

// The cores for which the load of a machine's stored visits was sized, if they say.
std::optional<int> stored_load_cores(const Result& result, const std::string& machine);

// Whether the plan has a profile on one core that the result has only on the whole machine.
bool changes_stored_layout(const Plan& plan, const Result& stored);

// What a visit records of the load.
TextMap load_facts(const std::vector<Job>& jobs);

}  // namespace mitsuite
