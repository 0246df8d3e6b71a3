#include "campaign/trial_watch.h"

#include <algorithm>

#include "text/text.h"

namespace mitsuite {
namespace {

// No signal tells of a stopped grandchild, so someone has to look.
constexpr double seconds_between_looks = 0.5;

}  // namespace

bool TrialWatch::wait_for(LiveVisit& visit, double seconds) {
  const Deadline end(seconds);
  while (true) {
    const double stretch = std::min(end.left(), seconds_between_looks);
    const double started = seconds_since_boot();
    const bool done = visit.wait_for(stretch);
    check_own_wait(seconds_since_boot() - started - stretch);
    if (done || since_last_look_.seconds() >= seconds_between_looks) look_at(visit);
    if (done || end.passed()) return done;
  }
}

// Ctrl-Z ends with a signal. A machine's sleep, or a paused container, shows only as lost time.
void TrialWatch::check_own_wait(double overdue_seconds) {
  constexpr double longest_ordinary_delay = 2;
  if (!disturbance_.empty()) return;
  if (times_continued() != continuations_at_start_) {
    disturbance_ = "mitsuite was suspended during the trial";
  } else if (overdue_seconds > longest_ordinary_delay) {
    disturbance_ = "the machine was suspended or stood still for " +
                   describe_seconds(overdue_seconds) + " during the trial";
  }
}

void TrialWatch::look_at(LiveVisit& visit) {
  since_last_look_ = Stopwatch();
  const auto program = visit.take_frozen_program();
  if (program && disturbance_.empty()) {
    disturbance_ = *program + " was suspended by a signal during the trial";
  }
}

double TrialWatch::foreign_load() const {
  return std::max(0.0, cpu_seconds_of_others() - foreign_seconds_at_start_) / running_.seconds();
}

}  // namespace mitsuite
