#pragma once

#include <string>

#include "model/plan.h"

// Leads a user to the one command that measures this machine itself.
namespace mitsuite {

// `work` is the words of a `run` command that say what to measure, and `jobs` is what they give.
// `guests_run_natively` says that KVM is known to work here.
std::string real_number_advice(const std::string& work, const std::vector<Job>& jobs,
                               bool guests_run_natively = false, std::size_t sides = 2);

}  // namespace mitsuite
