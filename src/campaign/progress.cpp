#include "campaign/progress.h"

#include <fmt/format.h>

#include <algorithm>

#include "campaign/time_estimate.h"

namespace mitsuite {

ProgressMeter::ProgressMeter(const Plan& plan, const Journal& journal)
    : plan_(plan),
      journal_(journal),
      rounds_(rounds_by_job(plan, journal)),
      share_at_start_(share_done(plan, journal, rounds_)),
      estimated_seconds_(estimated_seconds(plan)) {}

void ProgressMeter::enter(int round) {
  // Jobs that fail stop after the first round, and --precision adds rounds after the last.
  if (round == 2 || round > plan_.rounds) rounds_ = rounds_by_job(plan_, journal_);
  if (round > 0) round_ = fmt::format("round {} of {}, ", round, std::ranges::max(rounds_));
}

Progress ProgressMeter::at(const std::string& configuration, const std::string& step) const {
  // The plan's estimate counts as this share of the campaign, and so gives way to the pace seen.
  constexpr double prior_weight = 0.03;
  const double share = share_done(plan_, journal_, rounds_);
  const double seconds_seen = measuring_.seconds() + prior_weight * estimated_seconds_;
  const double share_seen = share - share_at_start_ + prior_weight;
  return {.visit = round_ + configuration,
          .step = step,
          .share_done = share,
          .seconds_left = seconds_seen / share_seen * (1 - share)};
}

}  // namespace mitsuite
