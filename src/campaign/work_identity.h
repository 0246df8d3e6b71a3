#pragma once

#include <string>
#include <vector>

#include "model/event.h"
#include "model/plan.h"
#include "model/result.h"

// Two jobs with one name and the same options may still do different work: the command runs in
// another folder, or its script or the profile's files were edited. Such trials are not combined.
namespace mitsuite {

// As the files are now.
WorkIdentity identify_work(const Job& job);

// For each part, a text that changes when it is written: a script's time, or a profile's digest.
WorkIdentity modification_stamps(const Job& job);

// The parts that both know, and in which they differ.
std::vector<std::string> changed_parts(const WorkIdentity& before, const WorkIdentity& now);
// "./bench, the profile's files"
std::string describe_parts(const std::vector<std::string>& parts);

// For each job, each part as its latest trial knew it.
std::vector<WorkIdentity> latest_work(const Plan& plan, const std::vector<Trial>& trials);

// A run in rounds may have a new build of a job, and is then kept apart. Throws InputError after
// any other edit since this machine's stored trials. The folder alone may differ, with a warning.
void require_same_work_as_stored(const Plan& plan, const Result& stored, const Notify& warn);

// Throws InputError if the job's files were edited in the middle of a campaign.
void require_same_work(const Job& job, const WorkIdentity& before, const WorkIdentity& now,
                       const std::string& result_name);

// Throws InputError if a job's files were edited since the last of these trials.
void require_same_work_as_journal(const Plan& plan, const std::vector<Trial>& trials,
                                  const std::string& result_name);

}  // namespace mitsuite
