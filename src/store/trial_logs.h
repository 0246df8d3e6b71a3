#pragma once

#include <vector>

#include "host/files.h"
#include "model/plan.h"
#include "model/result.h"

// A result's logs/CAMPAIGN/CONFIGURATION-round-N/JOB-NAME-TRIAL.log: what each trial printed.
namespace mitsuite {

// A failed trial's log ends with the reason. Gives the path; empty if there was nothing to write.
fs::path write_trial_log(const fs::path& result_folder, const Plan& plan, const Visit& visit,
                         const Trial& trial);

struct TrialLog {
  fs::path file;
  std::string trial;  // "Redis GET, default, round 2, trial 1"
  bool failed = false;
};

// Oldest first.
std::vector<TrialLog> find_trial_logs(const fs::path& result_folder, const Result& result);

// Logs are for their owner alone, since no mask finds a password in every encoding. `file` is a
// path within the result's folder, and starts with "logs".
void write_private_log(const fs::path& result_folder, const fs::path& file, std::string_view text);

}  // namespace mitsuite
