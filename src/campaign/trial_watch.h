#pragma once

#include "host/process_table.h"
#include "host/waiting.h"
#include "routes/live_visit.h"

namespace mitsuite {

// Waits for trials, and notices what disturbs them from outside. It lives from the start of a trial
// to its end; for trials that take turns, to the end of the last.
class TrialWatch {
 public:
  // As LiveVisit::wait_for, for a visit that is not paused.
  bool wait_for(LiveVisit& visit, double seconds);

  // Why no score of these trials can be trusted; empty if nothing was seen.
  const std::string& disturbance() const { return disturbance_; }
  // How many processors other programs have kept busy, on average.
  double foreign_load() const;

 private:
  void check_own_wait(double overdue_seconds);
  void look_at(LiveVisit& visit);

  double foreign_seconds_at_start_ = cpu_seconds_of_others();
  int continuations_at_start_ = times_continued();
  Stopwatch running_;
  Stopwatch since_last_look_;
  std::string disturbance_;
};

}  // namespace mitsuite
