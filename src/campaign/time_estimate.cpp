#include "campaign/time_estimate.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "campaign/pacing.h"
#include "campaign/schedule.h"
#include "routes/route.h"
#include "runners/registry.h"
#include "visit/idle_use.h"

namespace mitsuite {
namespace {

constexpr double usual_emulation_factor = 15;

double entry_seconds(const Plan& plan) {
  constexpr double guest_boot_seconds = 5;
  constexpr double emulated_boot_seconds = 10;
  const double guest = is_emulated(plan) ? emulated_boot_seconds : guest_boot_seconds;
  return closing_seconds(plan) + (measures_in_guest(plan) ? guest : 0);
}

double copying_seconds(const Needs& needs) {
  constexpr double bytes_per_second = 400e6;  // Its need for disk is a few times its data.
  return needs.data.empty() ? 0 : static_cast<double>(needs.disk_bytes) / bytes_per_second;
}

double warm_up_runs(const Plan& plan, const Job& job, const Needs& needs) {
  constexpr double usual_runs_to_settle = 4;
  if (!needs.warm_up_limit) return warms_up(plan, job, needs) ? 1 : 0;
  const double seconds =
      std::min(*needs.warm_up_limit, most_warm_up_seconds(plan, job).value_or(HUGE_VAL));
  return std::min(usual_runs_to_settle, std::ceil(seconds / trial_seconds(plan, job)));
}

}  // namespace

double trial_seconds(const Plan& plan, const Job& job) {
  if (job.probed_seconds > 0) return job.probed_seconds;
  const double usual = job.expected_seconds > 0 ? job.expected_seconds : 1;
  if (!is_emulated(plan)) return usual;
  return job.emulated_seconds > 0 ? job.emulated_seconds : usual_emulation_factor * usual;
}

double start_and_stop_seconds(const Plan& plan, const Job& job) {
  if (job.probed_seconds > 0) return job.probed_start_seconds;
  const double emulated = std::max(0.5, job.emulated_start_seconds);
  return is_emulated(plan) ? emulated : emulated / usual_emulation_factor;
}

double job_seconds(const Plan& plan, const Job& job) {
  const int runs = plan.trials + (plan.quick ? 0 : 1);
  return start_and_stop_seconds(plan, job) + runs * trial_seconds(plan, job);
}

double closing_seconds(const Plan& plan) {
  constexpr double usual_reboot_seconds = 40;  // Of a cloud machine.
  if (!traits_of(plan.route).reboots) return 0;
  return plan.boot_seconds > 0 ? plan.boot_seconds : usual_reboot_seconds;
}

VisitCosts estimated_costs(const Plan& plan) {
  const bool together = grouping_of(plan) != Grouping::singly;
  // Two sides that boot, start or warm up at once are done in about this share of the time.
  const double overlap = together ? 0.8 : 1;
  VisitCosts costs{.fixed_seconds = overlap * entry_seconds(plan)};
  for (const auto& job : plan.jobs) {
    const Needs needs = runner_for(job).needs(job);
    const double trial = trial_seconds(plan, job);
    const double start =
        start_and_stop_seconds(plan, job) + (job.probed_seconds > 0 ? 0 : copying_seconds(needs));
    const double warm_ups = warm_up_runs(plan, job, needs);
    const bool starts_only_for_trials = needs.starts_for_each_trial(job) && warm_ups == 0;
    costs.fixed_seconds += overlap * ((starts_only_for_trials ? 0 : start) + warm_ups * trial);
    if (job.probed_seconds <= 0 && job.service && !job.service->servers.empty())
      costs.fixed_seconds += idle_window_seconds;
    const bool in_turns = together && pacing_for(plan, needs) == Pacing::turns;
    if (in_turns && needs.needs_unpaused_trial()) costs.fixed_seconds += trial;
    // Stopping and continuing guests takes time, and so do the cold caches after it.
    const double switching = in_turns && measures_in_guest(plan) ? 1.3 : 1;
    costs.trial_seconds.push_back(switching * trial +
                                  (needs.starts_for_each_trial(job) ? overlap * start : 0));
  }
  return costs;
}

double preparation_seconds(const Plan& plan) {
  constexpr double least_seconds = 3;
  constexpr double slower_than_copying = 3;
  std::set<std::string> prepared;
  double seconds = 0;
  for (const auto& job : plan.jobs) {
    const Needs needs = runner_for(job).needs(job);
    if (needs.data.empty() || !prepared.insert(job.folder + needs.data).second) continue;
    seconds += least_seconds + slower_than_copying * copying_seconds(needs);
  }
  return seconds;
}

double estimated_seconds(const Plan& plan) {
  if (fills_budget(plan)) return plan.budget_seconds;
  const VisitCosts costs = estimated_costs(plan);
  const double one_of_each =
      std::accumulate(costs.trial_seconds.begin(), costs.trial_seconds.end(), 0.0);
  const double round = static_cast<double>(visits_per_round(plan)) *
                       (costs.fixed_seconds + plan.trials * one_of_each);
  const double once = preparation_seconds(plan) + closing_seconds(plan);
  const double whole = once + std::max(1, plan.rounds) * round;
  return plan.budget_seconds > 0 ? std::clamp(plan.budget_seconds, once + round, whole) : whole;
}

int planned_boots(const Plan& plan) {
  const RouteTraits route = traits_of(plan.route);
  if (!route.reboots && !route.boots_guests) return 0;
  return plan.rounds * static_cast<int>(visits_per_round(plan)) + (route.reboots ? 1 : 0);
}

}  // namespace mitsuite
