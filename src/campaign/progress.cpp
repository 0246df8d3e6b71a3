#include "campaign/progress.h"

#include <fmt/format.h>

#include <algorithm>

#include "campaign/time_estimate.h"

namespace mitsuite {

ProgressMeter::ProgressMeter(const Plan& plan, const Journal& journal, double estimated_seconds)
    : plan_(plan),
      journal_(journal),
      rounds_(rounds_by_job(plan, journal)),
      estimated_seconds_(estimated_seconds) {}

void ProgressMeter::enter(int round) {
  // Jobs that fail stop after the first round, and --precision adds rounds after the last.
  if (round == 2 || round > plan_.rounds) rounds_ = rounds_by_job(plan_, journal_);
  if (round > 0) round_ = fmt::format("round {} of {}, ", round, std::ranges::max(rounds_));
}

Progress ProgressMeter::at(const std::string& configuration, const std::string& step) const {
  const double share = share_done(plan_, journal_, rounds_);
  return {.visit = round_ + configuration,
          .step = step,
          .share_done = share,
          .seconds_left = seconds_left(share)};
}

double ProgressMeter::seconds_left(double share) const {
  if (fills_budget(plan_)) return (1 - share) * plan_.budget_seconds;
  const double estimate = estimated_seconds_ *
                          static_cast<double>(visits_per_round(plan_, journal_)) /
                          static_cast<double>(visits_per_round(plan_));
  if (journal_.trials.empty()) return estimate;
  // What came before the first trial, such as preparing the data, says nothing of the pace.
  const Trial& first = journal_.trials.front();
  const double seconds_seen = journal_.trials.back().clock - first.clock + first.seconds;
  // The estimate counts as this share of the campaign, and so gives way to the pace seen.
  const double weight = estimate > 0 ? 0.15 : 0;
  return (1 - share) * (seconds_seen + weight * estimate) / (share + weight);
}

}  // namespace mitsuite
