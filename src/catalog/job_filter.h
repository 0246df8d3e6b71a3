#pragma once

#include <exception>
#include <vector>

#include "catalog/jobs.h"

// --only, --skip and --skip-missing.
namespace mitsuite {

// A selection that gives no jobs.
struct Dropout {
  const Profile* profile;
  std::exception_ptr problem;
};

// Throws InputError if no job is left, and the problem of a dropout that none of them leaves out.
std::vector<Job> keep_wanted_jobs(std::vector<Job> jobs, const std::vector<Dropout>& dropouts,
                                  const JobChoices& choices);

}  // namespace mitsuite
