#include "campaign/time_estimate.h"

#include <algorithm>

#include "campaign/pacing.h"
#include "campaign/schedule.h"
#include "routes/route.h"
#include "runners/registry.h"

namespace mitsuite {
namespace {

double trial_seconds(const Plan& plan, const Job& job) {
  const double usual = job.expected_seconds > 0 ? job.expected_seconds : 1;
  if (!plan.guest.emulated()) return usual;
  constexpr double usual_emulation_factor = 15;
  return job.emulated_seconds > 0 ? job.emulated_seconds : usual_emulation_factor * usual;
}

double start_and_stop_seconds(const Plan& plan, const Job& job) {
  return plan.guest.emulated() ? std::max(0.5, job.emulated_start_seconds) : 0.1;
}

double entry_seconds(const Plan& plan) {
  constexpr double emulated_boot_seconds = 10;
  const RouteTraits route = traits_of(plan.route);
  if (!plan.guest.emulated()) return route.seconds_to_enter;
  return emulated_boot_seconds + (route.boots_guests ? 0 : route.seconds_to_enter);
}

double visit_seconds(const Plan& plan) {
  const bool together = grouping_of(plan) != Grouping::singly;
  // Two sides that boot, start or warm up at once are done in about this share of the time.
  const double overlap = together ? 0.8 : 1;
  double seconds = overlap * entry_seconds(plan);
  for (const auto& job : plan.jobs) {
    const double trial = trial_seconds(plan, job);
    const double warm_up = plan.warm_up ? trial : 0;
    seconds += overlap * (start_and_stop_seconds(plan, job) + warm_up);
    const Needs needs = runner_for(job).needs(job);
    const bool in_turns = together && pacing_for(plan, needs) == Pacing::turns;
    // Stopping and continuing guests takes time, and so do the cold caches after it.
    const double switching = in_turns && measures_in_guest(plan) ? 1.3 : 1;
    seconds += switching * plan.trials * trial;
    if (in_turns && needs.needs_unpaused_trial()) seconds += trial;
  }
  return seconds;
}

}  // namespace

double job_seconds(const Plan& plan, const Job& job) {
  const int runs = plan.trials + (plan.warm_up ? 1 : 0);
  return start_and_stop_seconds(plan, job) + runs * trial_seconds(plan, job);
}

double estimated_seconds(const Plan& plan) {
  const double round = static_cast<double>(visits_per_round(plan)) * visit_seconds(plan);
  const double whole = std::max(1, plan.rounds) * round;
  return plan.budget_seconds > 0 ? std::clamp(plan.budget_seconds, round, whole) : whole;
}

}  // namespace mitsuite
