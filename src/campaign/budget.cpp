#include "campaign/budget.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "campaign/planning.h"
#include "campaign/schedule.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr int most_budgeted_rounds =
    20;  // Past this, an interval narrows as well with more trials.
constexpr int most_budgeted_trials = 10'000;
constexpr double applications_share = 0.8;
constexpr double whole_machine_share = 0.2;  // Of the time of a server that is checked there.
constexpr double usable_share = 0.95;        // The rest is for a last round that runs slow.

double shortest_visit_seconds(const VisitCosts& costs) {
  return std::accumulate(costs.trial_seconds.begin(), costs.trial_seconds.end(),
                         costs.fixed_seconds);
}

// `seconds` is the time for one visit in each of the rounds that are left. 0 if not one fits.
int rounds_to_come(const VisitCosts& costs, double seconds, int done, int limit) {
  const auto fitting = [&](double visit_seconds) {
    return static_cast<int>(std::clamp<double>(seconds / visit_seconds, 0, limit - done));
  };
  const double shortest = shortest_visit_seconds(costs);
  const int most = fitting(shortest);
  // Beyond the usual rounds, only as many as leave trials two thirds of the time. An even number
  // lets each side go first equally often.
  const int roomy = (done + fitting(std::max(shortest, 3 * costs.fixed_seconds))) / 2 * 2;
  return std::min(most, std::max({1, default_rounds - done, roomy - done}));
}

// A job's time follows its weight in the summary, where each profile counts the same.
double time_share(const Plan& plan, const Job& job) {
  std::map<std::string_view, double> jobs_by_profile;
  for (const Job& other : plan.jobs) {
    if (other.kind == job.kind) jobs_by_profile[other.profile] += other.checks.empty() ? 1 : 0;
  }
  const double share =
      (job.kind == WorkloadKind::application ? applications_share : 1 - applications_share) /
      (static_cast<double>(jobs_by_profile.size()) *
       std::max(1.0, jobs_by_profile.at(job.profile)));
  if (!job.checks.empty()) return share * whole_machine_share;
  const bool is_checked = std::ranges::count(plan.jobs, job.name, &Job::checks) > 0;
  return is_checked ? share * (1 - whole_machine_share) : share;
}

// One trial each, and then one more at a time to the job that is furthest from its share. A job
// with no cost gets no more.
std::vector<int> share_out(const Plan& plan, const VisitCosts& costs, double visit_seconds) {
  const std::size_t count = plan.jobs.size();
  std::vector<double> weights(count);
  std::ranges::transform(plan.jobs, weights.begin(),
                         [&](const Job& job) { return time_share(plan, job); });

  std::vector<int> trials(count, 1);
  const auto due = [&](std::size_t job) {
    return (trials[job] + 1) * costs.trial_seconds[job] / weights[job];
  };
  std::set<std::pair<double, std::size_t>> queue;
  for (std::size_t job = 0; job < count; ++job) {
    if (costs.trial_seconds[job] > 0) queue.emplace(due(job), job);
  }
  double left = visit_seconds - shortest_visit_seconds(costs);
  while (!queue.empty()) {
    const std::size_t job = queue.extract(queue.begin()).value().second;
    if (costs.trial_seconds[job] > left || trials[job] == most_budgeted_trials) continue;
    left -= costs.trial_seconds[job];
    ++trials[job];
    queue.emplace(due(job), job);
  }
  return trials;
}

struct MeasuredRound {
  VisitCosts costs;
  double visits = 0;
  double end_clock = 0;
};

// The time from one trial's end to the next one's is what that next one cost. A job's first trial
// also has the boot or the start-up in it, so it counts with its own seconds.
MeasuredRound measure_round(const Plan& plan, const Journal& journal, int round) {
  std::map<std::string, int> round_of;
  for (const auto& visit : journal.visits) round_of[visit.id] = visit.round;
  struct Tally {
    double trials = 0, own_seconds = 0, repeats = 0, repeat_seconds = 0;
  };
  std::vector<Tally> tallies(plan.jobs.size());
  std::set<std::string> visits;
  double clock = 0;
  double all_seconds = 0;
  for (const auto& trial : journal.trials) {
    if (round_of.at(trial.visit) > round) continue;
    const double gap = trial.clock - std::exchange(clock, trial.clock);
    if (round_of.at(trial.visit) < round) continue;
    visits.insert(trial.visit);
    all_seconds += gap;
    Tally& tally = tallies.at(trial.job);
    ++tally.trials;
    tally.own_seconds += trial.seconds;
    if (trial.number == 1) continue;
    ++tally.repeats;
    tally.repeat_seconds += gap;
  }
  MeasuredRound measured{.visits = std::max(1.0, static_cast<double>(visits.size())),
                         .end_clock = clock};
  for (std::size_t job = 0; job < tallies.size(); ++job) {
    const Tally& tally = tallies[job];
    const double each = tally.repeats > 0 ? tally.repeat_seconds / tally.repeats
                                          : tally.own_seconds / std::max(1.0, tally.trials) +
                                                start_and_stop_seconds(plan, plan.jobs[job]);
    all_seconds -= tally.trials * each;
    measured.costs.trial_seconds.push_back(has_only_failed(journal, job) ? 0 : each);
  }
  constexpr double least_fixed_seconds = 0.01;
  measured.costs.fixed_seconds = std::max(least_fixed_seconds, all_seconds / measured.visits);
  return measured;
}

// The way back is one more boot, and takes no longer than the way into a visit.
double closing_reserve(const Plan& plan, const VisitCosts& costs) {
  return closing_seconds(plan) > 0 ? costs.fixed_seconds : 0;
}

double least_budget_for(const Plan& plan, int rounds, VisitCosts costs) {
  // The first round's measured time takes in the preparation, and the second is planned from it.
  costs.fixed_seconds += preparation_seconds(plan) / static_cast<double>(visits_per_round(plan));
  const double visits = rounds * static_cast<double>(visits_per_round(plan));
  return preparation_seconds(plan) + closing_reserve(plan, costs) +
         visits * shortest_visit_seconds(costs) / usable_share;
}

}  // namespace

int fit_to_budget(Plan& plan) {
  VisitCosts costs = estimated_costs(plan);
  const double seconds = (plan.budget_seconds - preparation_seconds(plan) - closing_seconds(plan)) *
                         usable_share / static_cast<double>(visits_per_round(plan));
  const int rounds = rounds_to_come(costs, seconds, 0, most_budgeted_rounds);
  if (rounds < 2) {
    const auto minutes_for = [&](int wanted) {
      return std::ceil(least_budget_for(plan, wanted, costs) / 60);
    };
    throw Unavailable(
        fmt::format("a budget of {} cannot give an interval, which takes two rounds. The least is "
                    "--budget {}m, "
                    "and {}m gives {} rounds",
                    describe_seconds(plan.budget_seconds), minutes_for(2),
                    minutes_for(default_rounds), default_rounds));
  }
  // The estimate may be too high, as after a cloud machine's slow first boot.
  plan.rounds = std::max(rounds, default_rounds);
  for (std::size_t job = 0; job < plan.jobs.size(); ++job) {
    const bool length_is_known =
        plan.jobs[job].expected_seconds > 0 && plan.jobs[job].runner != "phoronix";
    if (!length_is_known) costs.fixed_seconds += std::exchange(costs.trial_seconds[job], 0);
  }
  // Where boots take most of the budget, a few slow ones would cost a round, so time is held back.
  const double shortest = shortest_visit_seconds(costs);
  const double share_of_spare_time = rounds < default_rounds ? 0.25 : 1;
  plan.first_round_trials =
      share_out(plan, costs, shortest + share_of_spare_time * (seconds / rounds - shortest));
  plan.trials = std::ranges::max(plan.first_round_trials);
  return rounds;
}

double ample_budget_seconds(const Plan& plan) {
  constexpr double step = 600;
  const double needed = least_budget_for(plan, default_rounds, estimated_costs(plan));
  return step * std::max(2.0, std::ceil(needed / step));
}

std::optional<std::vector<int>> budgeted_trials(const Plan& plan, const Journal& journal,
                                                int round) {
  if (round <= 1) return plan.first_round_trials;
  const MeasuredRound before = measure_round(plan, journal, round - 1);
  const double closing = closing_reserve(plan, before.costs);
  const double seconds =
      (plan.budget_seconds - before.end_clock - closing) * usable_share / before.visits;
  const int rounds = rounds_to_come(before.costs, seconds, round - 1, plan.rounds);
  if (rounds == 0) return std::nullopt;
  return share_out(plan, before.costs, seconds / rounds);
}

}  // namespace mitsuite
