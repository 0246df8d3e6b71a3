#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/visit.h"

namespace mitsuite {

// Whether unpaused trials confirm the turns of one job. A pause is taken off a side's time, which
// is wrong for whatever goes on meanwhile: a timer, a disk, a server that is not paused with it. No
// look at a user's workload can rule that out, so its trials in turns are compared with unpaused
// ones.
class TurnCheck {
 public:
  // How many unpaused trials of each side it takes to know their noise.
  static constexpr int first_unpaused_trials = 3;

  // Both take only trials that succeeded.
  void add_unpaused(const std::string& configuration, const Trial& trial);
  void add_in_turns(const std::string& configuration, const Trial& trial);
  int unpaused_trials(const std::string& configuration) const;

  // Why the job must not take turns, by all trials so far, as a clause. Nothing if it may.
  std::optional<std::string> objection() const;

 private:
  // Logarithms of one figure.
  struct Series {
    std::vector<double> unpaused;
    std::vector<double> in_turns;
  };
  using SeriesBySide = std::map<std::string, Series>;

  // How far a side's mean in turns lies above its unpaused one, and the variance of that by chance.
  struct Shift {
    double size = 0;
    double variance = 0;
  };
  static std::vector<Shift> shifts_of(const SeriesBySide& sides);

  SeriesBySide speeds_;
  SeriesBySide busy_processors_;
  std::map<std::string, double> least_disk_wait_;  // As a share of a trial.
  bool holds_a_rate_ = false;
};

}  // namespace mitsuite
