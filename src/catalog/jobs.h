#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/catalog.h"

namespace mitsuite {

// What the command line says about the jobs.
struct JobChoices {
  bool quick = false;
  std::optional<double> duration;
  std::vector<std::string> settings;  // "PROFILE.OPTION=V,V"
  std::vector<std::string> only;
  std::vector<std::string> skipped;
  int cores = 1;  // For options that are set to "auto".
};

// Every combination of options, each job once. Throws InputError.
std::vector<Job> expand_jobs(const std::vector<Selection>& selections, const JobChoices& choices);

}  // namespace mitsuite
