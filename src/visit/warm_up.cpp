#include "visit/warm_up.h"

#include <algorithm>
#include <cmath>

namespace mitsuite {
namespace {

constexpr std::size_t fewest_runs = 3;

// Noise only slows a run, so the best of each part are compared. The latest part grows with the
// warm-up, so that a long one does not end on a short plateau.
bool ends_with_a_record(const std::vector<double>& values) {
  if (values.size() < 2) return false;
  constexpr double least_gain = 0.02;
  const std::ptrdiff_t latest =
      std::min(std::ssize(values) - 1, std::max<std::ptrdiff_t>(2, std::ssize(values) / 3));
  const auto split = values.end() - latest;
  return *std::max_element(split, values.end()) >
         *std::max_element(values.begin(), split) + least_gain;
}

}  // namespace

void WarmUp::add(const Trial& run) {
  scores_.push_back(log_speed(run.readings.front()));
  const auto cpu = std::ranges::find(run.readings, ReadingRole::server_cpu, &Reading::role);
  if (cpu != run.readings.end()) server_speeds_.push_back(log_speed(*cpu));
}

bool WarmUp::still_improves() const {
  return ends_with_a_record(scores_) || ends_with_a_record(server_speeds_);
}

bool WarmUp::has_settled() const { return scores_.size() >= fewest_runs && !still_improves(); }

}  // namespace mitsuite
