#pragma once

#include <string>
#include <vector>

#include "model/event.h"
#include "model/plan.h"
#include "model/result.h"

// Two jobs with one name and the same options may still do different work: the command runs in
// another folder, or its script or the profile's files were edited. Only like is pooled.
namespace mitsuite {

// As the files are now.
WorkIdentity identify_work(const Job& job);

// The parts that both know, and in which they differ.
std::vector<std::string> changed_parts(const WorkIdentity& before, const WorkIdentity& now);
// "./bench, the profile's files"
std::string describe_parts(const std::vector<std::string>& parts);

// Throws InputError if the result holds this machine's trials of a job from before an edit. The
// folder alone may differ, with a warning.
void require_same_work_as_stored(const Plan& plan, const Result& stored, const Notify& warn);

// Throws InputError if a job's files were edited since it was planned.
void require_same_work_as_planned(const Plan& plan, const std::string& result_name);

}  // namespace mitsuite
