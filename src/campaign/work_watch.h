#pragma once

#include <set>
#include <utility>

#include "campaign/work_identity.h"

namespace mitsuite {

// Follows what identifies one job's work through one visit. A file that the job itself writes, such
// as a program that --setup builds or an output with a script's name, is no part of that.
class WorkWatch {
 public:
  explicit WorkWatch(const Job& job) : job_(job), now_(identify_work(job)) {}

  // After the set-up and the warm-up.
  void trial_is_prepared() {
    const WorkIdentity before = std::exchange(now_, identify_work(job_));
    const WorkIdentity steady = steady_parts(before, now_);
    for (const auto& [part, digest] : now_) {
      if (!steady.contains(part)) written_by_the_job_.insert(part);
    }
  }

  // After the trial: what it is known to have run.
  WorkIdentity work_of_trial() {
    const WorkIdentity before = std::exchange(now_, identify_work(job_));
    WorkIdentity work = steady_parts(before, now_);
    for (const auto& part : written_by_the_job_) work.erase(part);
    return work;
  }

 private:
  const Job& job_;
  WorkIdentity now_;
  std::set<std::string> written_by_the_job_;
};

}  // namespace mitsuite
