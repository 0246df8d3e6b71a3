#include "campaign/schedule.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "analysis/comparison.h"
#include "model/result_editor.h"
#include "routes/route.h"

namespace mitsuite {
namespace {

// The numbers of the trials that are done, by round, configuration and job.
using TrialsDone = std::map<std::tuple<int, std::string, std::size_t>, std::set<int>>;

TrialsDone trials_done(const Journal& journal) {
  std::map<std::string, const Visit*> visits;
  for (const auto& visit : journal.visits) visits[visit.id] = &visit;
  TrialsDone done;
  for (const auto& trial : journal.trials) {
    const Visit& visit = *visits.at(trial.visit);
    done[{visit.round, visit.configuration, trial.job}].insert(trial.number);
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

double job_seconds(const Plan& plan, const Job& job) {
  constexpr double start_and_stop = 0.3;
  const double trial = job.expected_seconds > 0 ? job.expected_seconds : 1;
  return start_and_stop + trial * (plan.trials + (plan.warm_up ? 1 : 0));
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

// A round that has begun is always finished, and so is the first.
bool fits_budget(const Plan& plan, const Journal& journal, const std::vector<int>& rounds,
                 int round) {
  if (plan.budget_seconds <= 0 || round <= 1 || journal.trials.empty()) return true;
  if (has_reached_round(journal, round)) return true;
  const double pace = journal.trials.back().clock / planned_work(plan, rounds, round - 1);
  return pace * planned_work(plan, rounds, round) <= plan.budget_seconds;
}

}  // namespace

std::vector<std::size_t> round_order(std::size_t count, int round) {
  const std::size_t shift = count > 2 && round > 0 ? (round - 1) / 2 : 0;
  std::vector<std::size_t> order;
  order.reserve(count);
  // 0, 1, n-1, 2, n-2, ...: the first row of a Williams square.
  for (std::size_t i = 0; i < count; ++i)
    order.push_back(((i % 2 == 1 ? (i + 1) / 2 : count - i / 2) + shift) % count);
  if (round > 0 && round % 2 == 0) std::ranges::reverse(order);
  return order;
}

std::vector<int> rounds_by_job(const Plan& plan, const Journal& journal) {
  std::vector<int> rounds(plan.jobs.size(), plan.rounds);
  if (plan.precision_percent <= 0 || !has_reached_round(journal, plan.rounds)) return rounds;
  // One result for each job, so that its tests are known.
  for (std::size_t job = 0; job < plan.jobs.size(); ++job) {
    Result first_stage;
    ResultEditor editor(first_stage);
    for (const auto& visit : journal.visits) {
      if (visit.round <= plan.rounds) editor.add_visit(visit);
    }
    for (const auto& trial : journal.trials) {
      if (trial.job == job && editor.find_visit(trial.visit))
        editor.add_trial(plan.jobs[job], trial, std::to_string(trial.number));
    }
    for (const auto& pairing : compare(first_stage, {plan.configurations.front().name}).pairings) {
      for (const auto& row : pairing.rows) {
        if (!first_stage.tests[row.test].primary || row.estimate.basis != Basis::rounds) continue;
        rounds[job] = std::max(rounds[job], two_stage_rounds(row.estimate, plan.precision_percent));
      }
    }
  }
  return rounds;
}

std::optional<PendingVisit> next_visit(const Plan& plan, const Journal& journal) {
  TrialsDone done = trials_done(journal);
  const std::vector<int> rounds = rounds_by_job(plan, journal);
  for (int round = std::min(1, plan.rounds); round <= std::ranges::max(rounds); ++round) {
    if (!fits_budget(plan, journal, rounds, round)) break;
    for (const std::size_t configuration : round_order(plan.configurations.size(), round)) {
      const std::string& name = plan.configurations[configuration].name;
      if (is_dropped(journal, name)) continue;
      PendingVisit visit{.round = round, .configuration = configuration};
      for (std::size_t job = 0; job < plan.jobs.size(); ++job) {
        if (round > rounds[job]) continue;
        const auto numbers = missing_numbers(done[{round, name, job}], plan.trials);
        if (!numbers.empty()) visit.jobs.push_back({.index = job, .trial_numbers = numbers});
      }
      if (!visit.jobs.empty()) return visit;
    }
  }
  return std::nullopt;
}

double estimated_visit_seconds(const Plan& plan) {
  double seconds = 0;
  for (const auto& job : plan.jobs) seconds += job_seconds(plan, job);
  constexpr double emulation_factor = 4;
  seconds += traits_of(plan.route).seconds_to_enter;
  return plan.guest.emulated() ? emulation_factor * seconds : seconds;
}

double estimated_seconds(const Plan& plan) {
  const double round =
      static_cast<double>(plan.configurations.size()) * estimated_visit_seconds(plan);
  const double whole = std::max(1, plan.rounds) * round;
  return plan.budget_seconds > 0 ? std::clamp(plan.budget_seconds, round, whole) : whole;
}

double share_done(const Plan& plan, const Journal& journal, const std::vector<int>& rounds) {
  double done = 0;
  for (const auto& trial : journal.trials)
    done += job_seconds(plan, plan.jobs[trial.job]) / plan.trials;
  const auto sides = std::ranges::count_if(plan.configurations, [&](const Configuration& side) {
    return !is_dropped(journal, side.name);
  });
  const double share = done / (planned_work(plan, rounds, std::numeric_limits<int>::max()) *
                               static_cast<double>(sides));
  const bool on_budget = plan.budget_seconds > 0 && !journal.trials.empty();
  return std::min(
      1.0, std::max(share, on_budget ? journal.trials.back().clock / plan.budget_seconds : 0));
}

}  // namespace mitsuite
