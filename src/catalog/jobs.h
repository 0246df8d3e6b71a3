#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/catalog.h"
#include "model/event.h"

namespace mitsuite {

// What the command line says about the jobs.
struct JobChoices {
  bool quick = false;
  std::optional<double> duration;
  bool short_trials = false;          // For a budget, which then decides how many there are.
  std::vector<std::string> settings;  // "PROFILE.OPTION=V,V"
  std::vector<std::string> only;
  std::vector<std::string> skipped;
  int cores = 1;                 // For options that are set to "auto".
  std::optional<Layout> layout;  // If absent, each profile has its own.
  bool checks_layout = false;    // A suite's jobs on one core are repeated on the whole machine.
  bool skip_missing = false;     // Leaves out what is Unavailable.
  std::string encoding;          // Of the files that options name.
  Notify notify = [](const std::string& /*note*/) {};
};

// Every combination of options, each job once. Throws InputError.
std::vector<Job> expand_jobs(const std::vector<Selection>& selections, const JobChoices& choices);

// The notes of the profiles that have a job. What several profiles share is said once.
std::vector<std::string> profile_notes(const std::vector<Selection>& selections,
                                       const std::vector<Job>& jobs);

}  // namespace mitsuite
