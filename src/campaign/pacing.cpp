#include "campaign/pacing.h"

#include <fmt/format.h>

#include <algorithm>

#include "campaign/schedule.h"
#include "routes/route.h"
#include "runners/registry.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::string name_some(const std::vector<std::string>& names) {
  constexpr std::size_t most = 4;
  if (names.size() <= most) return join(names);
  return fmt::format("{} and {} more", join({names.begin(), names.begin() + most}),
                     names.size() - most);
}

const char* why_no_turns(const Plan& plan, const Needs& needs) {
  const Pacing pacing = pacing_for(plan, needs);
  if (pacing == Pacing::turns) return nullptr;
  if (pacing == Pacing::whole_trials) {
    return "These are never paused, since that would hide their waits; the sides alternate whole "
           "trials";
  }
  if (needs.runs_alone) {
    return "These run on one side at a time, since a pause does not reach their server or load";
  }
  if (is_tied_to_one_path(needs)) {
    return "These run on one side at a time, since their data cannot be copied to another path";
  }
  return "These run on one side at a time, since two copies might collide on a port or a file. If "
         "they cannot, --turn 20ms gives narrower intervals";
}

}  // namespace

bool is_tied_to_one_path(const Needs& needs) { return !needs.data.empty() && !needs.relocatable; }

bool warms_up(const Plan& plan, const Job& job, const Needs& needs) {
  // Jobs on the whole machine always warm up, so that their stored trials stay comparable.
  if (needs.starts_warm && (job.placement.is_on_one_core() || !job.checks.empty())) return false;
  const bool stays_warm = job.kind == WorkloadKind::application && !needs.changes_data;
  return !plan.quick && (stays_warm || !fills_budget(plan));
}

std::optional<double> most_warm_up_seconds(const Plan& plan, const Job& job) {
  const bool is_asked_for = job.service && job.service->warm_up_limit;
  if (plan.quick && !is_asked_for) return 0;
  if (plan.budget_seconds <= 0) return std::nullopt;
  // Half of the job's time in a visit, if the budget is to hold a few rounds.
  constexpr int few_rounds = 4;
  const std::size_t warm_ups =
      std::clamp(plan.rounds, 1, few_rounds) * plan.configurations.size() * plan.jobs.size();
  return plan.budget_seconds / 2 / static_cast<double>(warm_ups);
}

Pacing pacing_for(const Plan& plan, const Needs& needs) {
  const bool may_run_twice = (needs.self_contained || plan.turns.asked_for) && !needs.runs_alone;
  // Each guest has its own files and ports.
  const bool may_collide = !may_run_twice || is_tied_to_one_path(needs);
  if (may_collide && !measures_in_guest(plan)) return Pacing::one_at_a_time;
  return needs.pausing == Pausing::unsound ? Pacing::whole_trials : Pacing::turns;
}

double turn_seconds_in_use(const Plan& plan) {
  if (grouping_of(plan) == Grouping::singly) return 0;
  const auto takes_turns = [&](const Job& job) {
    return pacing_for(plan, runner_for(job).needs(job)) == Pacing::turns;
  };
  return std::ranges::any_of(plan.jobs, takes_turns) ? plan.turns.seconds : 0;
}

std::vector<std::string> pacing_notes(const Plan& plan) {
  if (plan.turns.seconds <= 0 || plan.configurations.size() < 2) return {};
  const Grouping grouping = grouping_of(plan);
  if (grouping == Grouping::singly) {
    return {
        "There is not enough memory or disk space for two sides at once, so they run one after "
        "the other, and intervals will be wider."};
  }
  std::vector<std::string> notes;
  if (grouping == Grouping::in_pairs) {
    notes.push_back(
        fmt::format("There is memory and disk space for only {} of the {} sides at once, so each "
                    "takes turns with its baseline alone.",
                    plan.turns.most_open_visits, plan.configurations.size()));
  }
  std::map<std::string, std::vector<std::string>> jobs_by_reason;
  for (const auto& job : plan.jobs) {
    const char* reason = why_no_turns(plan, runner_for(job).needs(job));
    if (reason != nullptr) jobs_by_reason[reason].push_back(job.name);
  }
  for (const auto& [reason, jobs] : jobs_by_reason) {
    notes.push_back(fmt::format("{}: {}.", reason, name_some(jobs)));
  }
  return notes;
}

}  // namespace mitsuite
