#pragma once

#include "campaign/work_identity.h"

namespace mitsuite {

// Follows what identifies one job's work through one visit. A file that the job itself writes, such
// as a program that --setup builds or an output with a script's name, is no part of that. Once a
// whole run of the job has left a file alone, any change to it is an edit.
class WorkWatch {
 public:
  WorkWatch(const Job& job, WorkIdentity known, std::string result_name)
      : job_(job),
        known_(std::move(known)),
        result_name_(std::move(result_name)),
        stamps_at_start_(modification_stamps(job)) {}

  // After a trial or a warm-up: what it ran. Throws InputError after an edit.
  WorkIdentity after_run() {
    WorkIdentity work = identify_work(job_);
    require_same_work(job_, known_, work, result_name_);
    for (const auto& [part, stamp] : modification_stamps(job_)) {
      const bool is_untouched =
          stamps_at_start_.contains(part) && stamps_at_start_.at(part) == stamp;
      if (!is_untouched && !known_.contains(part)) work.erase(part);
    }
    known_.insert(work.begin(), work.end());
    return work;
  }

 private:
  const Job& job_;
  WorkIdentity known_;
  std::string result_name_;
  WorkIdentity stamps_at_start_;
};

}  // namespace mitsuite
