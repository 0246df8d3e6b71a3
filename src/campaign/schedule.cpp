#include "campaign/schedule.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "analysis/comparison.h"
#include "campaign/budget.h"
#include "campaign/round_order.h"
#include "campaign/time_estimate.h"
#include "pooling/result_editor.h"

namespace mitsuite {
namespace {

// The numbers of the trials that are done, by round, pair, configuration and job.
using TrialsDone = std::map<std::tuple<int, int, std::string, std::size_t>, std::set<int>>;

TrialsDone trials_done(const Plan& plan, const Journal& journal) {
  std::map<std::string, const Visit*> visits;
  for (const auto& visit : journal.visits) visits[visit.id] = &visit;
  TrialsDone done;
  for (const auto& trial : journal.trials) {
    // It is measured again, unless that would take time which a budget has given away.
    if (trial.is_discarded && plan.budget_seconds <= 0) continue;
    const Visit& visit = *visits.at(trial.visit);
    done[{visit.round, visit.pair, visit.configuration, trial.job}].insert(trial.number);
  }
  return done;
}

std::vector<int> missing_numbers(const std::set<int>& done, int count) {
  std::vector<int> missing;
  for (int number = 1; number <= count; ++number) {
    if (!done.contains(number)) missing.push_back(number);
  }
  return missing;
}

bool has_reached_round(const Journal& journal, int round) {
  return std::ranges::any_of(journal.visits,
                             [&](const Visit& visit) { return visit.round >= round; });
}

bool is_dropped(const Journal& journal, const std::string& configuration) {
  return std::ranges::any_of(journal.visits, [&](const Visit& visit) {
    return visit.dropped && visit.configuration == configuration;
  });
}

// The planned seconds of one configuration's visits in rounds 1 to `last`.
double planned_work(const Plan& plan, const std::vector<int>& rounds, int last) {
  double seconds = 0;
  for (std::size_t job = 0; job < plan.jobs.size(); ++job)
    seconds += job_seconds(plan, plan.jobs[job]) * std::min(std::max(1, rounds[job]), last);
  return seconds;
}

// A round that has begun goes on for as long as the budget lasts, and so does the first.
bool fits_budget(const Plan& plan, const Journal& journal, const std::vector<int>& rounds,
                 int round) {
  if (plan.budget_seconds <= 0 || round <= 1 || journal.trials.empty()) return true;
  if (has_reached_round(journal, round)) return true;
  const double pace = journal.trials.back().clock / planned_work(plan, rounds, round - 1);
  return pace * planned_work(plan, rounds, round) + closing_seconds(plan) <= plan.budget_seconds;
}

// Each job's trials; nothing if the budget has no room for the round.
std::optional<std::vector<int>> trials_in_round(const Plan& plan, const Journal& journal,
                                                const std::vector<int>& rounds, int round) {
  if (fills_budget(plan)) return budgeted_trials(plan, journal, round);
  if (!fits_budget(plan, journal, rounds, round)) return std::nullopt;
  return std::vector<int>(plan.jobs.size(), plan.trials);
}

// What one protection costs is compared with default, and all else against the first configuration.
std::size_t baseline_of(const Plan& plan, std::size_t configuration) {
  const auto& all = plan.configurations;
  if (!all[configuration].lone_switch) return 0;
  const auto all_on = std::ranges::find(all, "default", &Configuration::name);
  return all_on == all.end() ? 0 : all_on - all.begin();
}

// A round's visits, without their jobs, as they are open together.
std::vector<std::vector<PendingVisit>> groups_of_round(const Plan& plan, int round) {
  const auto order = round_order(plan.configurations.size(), round, plan.seed);
  const Grouping grouping = grouping_of(plan);
  std::vector<std::vector<PendingVisit>> groups;
  for (const std::size_t configuration : order) {
    if (grouping != Grouping::in_pairs) {
      if (groups.empty() || grouping == Grouping::singly) groups.emplace_back();
      groups.back().push_back({.round = round, .configuration = configuration});
    } else if (configuration != 0) {
      auto& pair = groups.emplace_back();
      for (const std::size_t side : order) {
        if (side != configuration && side != baseline_of(plan, configuration)) continue;
        pair.push_back(
            {.round = round, .configuration = side, .pair = static_cast<int>(configuration)});
      }
    }
  }
  return groups;
}

bool is_dropped(const Plan& plan, const Journal& journal, const PendingVisit& visit) {
  // A pair's number is that of the side which is not the baseline. Without it, the pair has no use.
  const std::size_t side = visit.pair > 0 ? visit.pair : visit.configuration;
  return is_dropped(journal, plan.configurations[side].name);
}

}  // namespace

Grouping grouping_of(const Plan& plan) {
  const auto most = static_cast<std::size_t>(plan.turns.most_open_visits);
  if (plan.turns.seconds <= 0 || most == 1 || plan.configurations.size() < 2)
    return Grouping::singly;
  return most == 0 || most >= plan.configurations.size() ? Grouping::all_at_once
                                                         : Grouping::in_pairs;
}

std::size_t visits_per_round(const Plan& plan) {
  const std::size_t sides = plan.configurations.size();
  return grouping_of(plan) == Grouping::in_pairs ? 2 * (sides - 1) : sides;
}

bool has_only_failed(const Journal& journal, std::size_t job) {
  bool was_tried = false;
  for (const auto& trial : journal.trials) {
    if (trial.job != job) continue;
    if (trial.error.empty()) return false;
    was_tried = true;
  }
  return was_tried;
}

std::vector<int> rounds_by_job(const Plan& plan, const Journal& journal) {
  std::vector<int> rounds(plan.jobs.size(), plan.rounds);
  for (std::size_t job = 0; job < rounds.size(); ++job) {
    if (has_only_failed(journal, job)) rounds[job] = std::min(1, plan.rounds);
  }
  if (plan.precision_percent <= 0 || !has_reached_round(journal, plan.rounds)) return rounds;
  // One result for each job, so that its tests are known.
  for (std::size_t job = 0; job < plan.jobs.size(); ++job) {
    Result first_stage;
    ResultEditor editor(first_stage);
    for (const auto& visit : journal.visits) {
      if (visit.round <= plan.rounds) editor.add_visit(visit);
    }
    for (const auto& trial : journal.trials) {
      if (trial.job == job && !trial.is_discarded && editor.find_visit(trial.visit))
        editor.add_trial(plan.jobs[job], trial, std::to_string(trial.number));
    }
    for (const auto& pairing : compare(first_stage, {plan.configurations.front().name}).pairings) {
      for (const auto& row : pairing.rows) {
        if (!row.primary || row.estimate.basis != Basis::rounds) continue;
        rounds[job] = std::max(rounds[job], two_stage_rounds(row.estimate, plan.precision_percent));
      }
    }
  }
  return rounds;
}

std::vector<PendingVisit> next_visits(const Plan& plan, const Journal& journal) {
  if (journal.budget_is_spent) return {};
  TrialsDone done = trials_done(plan, journal);
  const std::vector<int> rounds = rounds_by_job(plan, journal);
  const auto add_missing_jobs = [&](PendingVisit& visit, const std::vector<int>& trials) {
    const std::string& name = plan.configurations[visit.configuration].name;
    for (std::size_t job = 0; job < plan.jobs.size(); ++job) {
      if (visit.round > rounds[job]) continue;
      const auto numbers =
          missing_numbers(done[{visit.round, visit.pair, name, job}], trials.at(job));
      if (!numbers.empty()) visit.jobs.push_back({.index = job, .trial_numbers = numbers});
    }
  };
  for (int round = std::min(1, plan.rounds); round <= std::ranges::max(rounds); ++round) {
    const auto trials = trials_in_round(plan, journal, rounds, round);
    if (!trials) break;
    for (auto& group : groups_of_round(plan, round)) {
      for (auto& visit : group) add_missing_jobs(visit, *trials);
      std::erase_if(group, [&](const PendingVisit& visit) {
        return visit.jobs.empty() || is_dropped(plan, journal, visit);
      });
      if (!group.empty()) return group;
    }
  }
  return {};
}

std::optional<PendingVisit> next_visit(const Plan& plan, const Journal& journal) {
  const auto visits = next_visits(plan, journal);
  return visits.empty() ? std::nullopt : std::optional(visits.front());
}

std::size_t visits_per_round(const Plan& plan, const Journal& journal) {
  std::size_t visits = 0;
  for (const auto& group : groups_of_round(plan, 1)) {
    visits += std::ranges::count_if(
        group, [&](const PendingVisit& visit) { return !is_dropped(plan, journal, visit); });
  }
  return visits;
}

double share_done(const Plan& plan, const Journal& journal, const std::vector<int>& rounds) {
  const bool on_budget = plan.budget_seconds > 0 && !journal.trials.empty();
  const double budget_spent =
      on_budget ? std::min(1.0, journal.trials.back().clock / plan.budget_seconds) : 0;
  if (fills_budget(plan)) return budget_spent;
  double done = 0;
  for (const auto& trial : journal.trials) {
    if (!trial.is_discarded) done += job_seconds(plan, plan.jobs[trial.job]) / plan.trials;
  }
  const std::size_t sides = visits_per_round(plan, journal);
  const double share = done / (planned_work(plan, rounds, std::numeric_limits<int>::max()) *
                               static_cast<double>(sides));
  return std::clamp(share, budget_spent, 1.0);
}

}  // namespace mitsuite
