#include "campaign/turn_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/estimate.h"

namespace mitsuite {
namespace {

double log_busy_processors(const Trial& trial) {
  constexpr double least_seconds = 1e-6;
  return std::log(std::max(trial.usage.value_or(Usage()).cpu_seconds, least_seconds) /
                  trial.seconds);
}

// Noise excuses a difference, but only so far: trials that noisy bear nothing out.
bool is_beyond_chance(double difference, double variance) {
  constexpr double always_tolerated = 0.01;
  constexpr double standard_errors = 3;
  constexpr double most_tolerated = 0.15;
  return difference >
         std::min(always_tolerated + standard_errors * std::sqrt(variance), most_tolerated);
}

double percent_of(double log_ratio) { return 100 * std::expm1(log_ratio); }

}  // namespace

void TurnCheck::add_unpaused(const std::string& configuration, const Trial& trial) {
  speeds_[configuration].unpaused.push_back(log_speed(trial.readings.front()));
  busy_processors_[configuration].unpaused.push_back(log_busy_processors(trial));
  const double disk_wait = trial.usage.value_or(Usage()).disk_wait_seconds / trial.seconds;
  double& least = least_disk_wait_.try_emplace(configuration, disk_wait).first->second;
  least = std::min(least, disk_wait);
  holds_a_rate_ = holds_a_rate_ || trial.counters.contains(fixed_rate_mark);
}

void TurnCheck::add_in_turns(const std::string& configuration, const Trial& trial) {
  speeds_[configuration].in_turns.push_back(log_speed(trial.readings.front()));
  busy_processors_[configuration].in_turns.push_back(log_busy_processors(trial));
}

int TurnCheck::unpaused_trials(const std::string& configuration) const {
  const auto side = speeds_.find(configuration);
  return side == speeds_.end() ? 0 : static_cast<int>(side->second.unpaused.size());
}

// The noise is that of the unpaused trials, over all sides.
std::vector<TurnCheck::Shift> TurnCheck::shifts_of(const SeriesBySide& sides) {
  double squares = 0;
  double freedom = 0;
  for (const auto& [name, series] : sides) {
    const double mean = mean_of(series.unpaused);
    for (const double value : series.unpaused) squares += (value - mean) * (value - mean);
    freedom += static_cast<double>(series.unpaused.size()) - 1;
  }
  std::vector<Shift> shifts;
  for (const auto& [name, series] : sides) {
    if (series.in_turns.empty()) continue;
    const double weight = 1.0 / static_cast<double>(series.unpaused.size()) +
                          1.0 / static_cast<double>(series.in_turns.size());
    shifts.push_back({.size = mean_of(series.in_turns) - mean_of(series.unpaused),
                      .variance = weight * squares / std::max(freedom, 1.0)});
  }
  return shifts;
}

std::optional<std::string> TurnCheck::objection() const {
  if (holds_a_rate_) return "it holds a fixed rate";
  constexpr double tolerated_disk_wait = 0.02;
  for (const auto& [name, share] : least_disk_wait_) {
    if (share > tolerated_disk_wait) return "it waits for a disk, which works on during a pause";
  }
  // Pausing slows every side a little. It must speed none up, and must not change their ratio.
  const std::vector<Shift> speeds = shifts_of(speeds_);
  for (const Shift& side : speeds) {
    if (is_beyond_chance(side.size, side.variance))
      return fmt::format("a side scored {:.0f}% better in turns than unpaused",
                         percent_of(side.size));
    // A clock that runs on halves a rate, whereas pausing costs a quarter at worst.
    if (side.size < std::log(2.0 / 3))
      return fmt::format("a side scored {:.0f}% worse in turns than unpaused",
                         -percent_of(side.size));
    for (const Shift& other : speeds) {
      const double gap = side.size - other.size;
      if (is_beyond_chance(gap, side.variance + other.variance))
        return fmt::format("turns changed the ratio of the sides by {:.0f}%", percent_of(gap));
    }
  }
  // A machine's changing speed blurs the scores, but hardly this figure, so it shows shorter waits.
  for (const Shift& side : shifts_of(busy_processors_)) {
    if (is_beyond_chance(side.size, side.variance))
      return fmt::format(
          "a side was {:.0f}% busier in turns than unpaused, so the pauses hide a wait",
          percent_of(side.size));
  }
  return std::nullopt;
}

}  // namespace mitsuite
