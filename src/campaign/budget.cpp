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

constexpr int usual_budgeted_rounds = 8;
// Past this, an interval narrows as well with more trials.
constexpr int most_budgeted_rounds = 20;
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
  return std::min(most, std::max({1, usual_budgeted_rounds - done, roomy - done}));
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
  double clock = plan.preparing_seconds;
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
    const double own_seconds =
        tally.trials > 0 ? tally.own_seconds / tally.trials : trial_seconds(plan, plan.jobs[job]);
    const double each = tally.repeats > 0
                            ? tally.repeat_seconds / tally.repeats
                            : own_seconds + start_and_stop_seconds(plan, plan.jobs[job]);
    all_seconds -= tally.trials * each;
    measured.costs.trial_seconds.push_back(has_only_failed(journal, job) ? 0 : each);
  }
  constexpr double least_fixed_seconds = 0.01;
  measured.costs.fixed_seconds = std::max(least_fixed_seconds, all_seconds / measured.visits);
  return measured;
}

// In a short visit, even one trial of each check on the whole machine is more than their share, so
// they sit out some rounds.
bool checks_are_due(const Plan& plan, const Journal& journal, int round) {
  constexpr int rounds_for_an_interval = 3;
  std::set<std::string> earlier_visits;
  for (const Visit& visit : journal.visits) {
    if (visit.round < round) earlier_visits.insert(visit.id);
  }
  double checking = 0;
  double on_one_core = 0;
  for (const Trial& trial : journal.trials) {
    const Job& job = plan.jobs[trial.job];
    if (!earlier_visits.contains(trial.visit)) continue;
    if (!job.checks.empty()) checking += trial.seconds;
    if (job.placement.is_on_one_core()) on_one_core += trial.seconds;
  }
  return round <= rounds_for_an_interval ||
         checking <= whole_machine_share * (checking + on_one_core);
}

// The way back is one more boot, and takes no longer than the way into a visit.
double closing_reserve(const Plan& plan, const VisitCosts& costs) {
  return closing_seconds(plan) > 0 ? costs.fixed_seconds : 0;
}

// Preparing the data, and the probe.
double seconds_before_rounds(const Plan& plan, const VisitCosts& costs) {
  if (plan.preparing_seconds > 0) return plan.preparing_seconds;
  return preparation_seconds(plan) + shortest_visit_seconds(costs) - closing_seconds(plan);
}

double least_budget_for(const Plan& plan, int rounds, const VisitCosts& costs) {
  const double visits = rounds * static_cast<double>(visits_per_round(plan));
  return seconds_before_rounds(plan, costs) + closing_reserve(plan, costs) +
         visits * shortest_visit_seconds(costs) / usable_share;
}

// The time for one visit in each round.
double seconds_for_a_side(const Plan& plan, const VisitCosts& costs) {
  return (plan.budget_seconds - seconds_before_rounds(plan, costs) - closing_seconds(plan)) *
         usable_share / static_cast<double>(visits_per_round(plan));
}

std::string budget_option(double seconds) { return fmt::format("{}m", std::ceil(seconds / 60)); }

// A slow machine gets less work in a trial, by as much as only the probe can tell.
Plan on_ordinary_hardware(Plan plan) {
  plan.host_is_emulated = false;
  plan.guest.accelerator.reset();
  return plan;
}

// Those in which every side has ended a trial.
int rounds_of_all_sides(const Plan& plan, const Journal& journal) {
  std::set<std::string> visits_with_trials;
  for (const Trial& trial : journal.trials) {
    if (trial.error.empty()) visits_with_trials.insert(trial.visit);
  }
  std::map<int, std::set<std::string>> sides_by_round;
  for (const Visit& visit : journal.visits) {
    if (visits_with_trials.contains(visit.id))
      sides_by_round[visit.round].insert(visit.configuration);
  }
  const std::size_t sides = std::min<std::size_t>(2, plan.configurations.size());
  return static_cast<int>(std::ranges::count_if(
      sides_by_round, [&](const auto& round) { return round.second.size() >= sides; }));
}

}  // namespace

void fit_to_budget(Plan& plan) {
  Plan ordinary = on_ordinary_hardware(plan);
  ordinary.rounds = most_budgeted_rounds;
  // The estimate may be too high, as after a cloud machine's slow first boot.
  plan.rounds = std::max(size_first_round(ordinary), usual_budgeted_rounds);
  plan.first_round_trials = ordinary.first_round_trials;
  plan.trials = ordinary.trials;
}

int size_first_round(Plan& plan) {
  const VisitCosts costs = estimated_costs(plan);
  const double seconds = seconds_for_a_side(plan, costs);
  const int rounds = rounds_to_come(costs, seconds, 0, plan.rounds);
  if (rounds < 2) {
    throw Unavailable(fmt::format(
        "this budget cannot give an interval, which takes two rounds. The least is --budget {}, "
        "and {} gives {} rounds",
        budget_option(least_budget_for(plan, 2, costs)),
        budget_option(least_budget_for(plan, usual_budgeted_rounds, costs)),
        usual_budgeted_rounds));
  }
  // No boot has been timed yet, and a few slow ones would cost a round, so time is held back.
  constexpr double share_of_spare_time = 0.25;
  const double shortest = shortest_visit_seconds(costs);
  plan.first_round_trials =
      share_out(plan, costs, shortest + share_of_spare_time * (seconds / rounds - shortest));
  plan.trials = std::ranges::max(plan.first_round_trials);
  return rounds;
}

double ample_budget_seconds(const Plan& plan) {
  constexpr double step = 600;
  const Plan ordinary = on_ordinary_hardware(plan);
  const double needed = least_budget_for(ordinary, default_rounds, estimated_costs(ordinary));
  return step * std::max(2.0, std::ceil(needed / step));
}

bool ended_for_want_of_time(const Plan& plan, const Journal& journal) {
  if (plan.budget_seconds <= 0 || next_visit(plan, journal)) return false;
  const int last_round = journal.visits.empty() ? 0 : journal.visits.back().round;
  return journal.budget_is_spent || last_round < std::ranges::max(rounds_by_job(plan, journal));
}

std::optional<std::string> budget_shortfall(const Plan& plan, const Journal& journal) {
  const int rounds = rounds_of_all_sides(plan, journal);
  if (rounds >= 2 || plan.rounds < 2 || !ended_for_want_of_time(plan, journal)) return std::nullopt;
  // A visit that was cut short would have taken longer, so there is room for a third round.
  const double visit_seconds =
      (journal.budget_is_spent || journal.trials.empty() ? plan.budget_seconds
                                                         : journal.trials.back().clock) /
      std::max(1.0, static_cast<double>(journal.visits.size()));
  const double needed = (3 * static_cast<double>(visits_per_round(plan)) + 1) * visit_seconds;
  return fmt::format(
      "the budget held {}, since measuring one side took about {}. An interval takes two "
      "rounds; try --budget {}",
      rounds == 0 ? "no whole round" : "only one round", describe_seconds(visit_seconds),
      budget_option(needed));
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
  if (checks_are_due(plan, journal, round)) return share_out(plan, before.costs, seconds / rounds);
  VisitCosts without_checks = before.costs;
  for (std::size_t job = 0; job < plan.jobs.size(); ++job) {
    if (!plan.jobs[job].checks.empty()) without_checks.trial_seconds[job] = 0;
  }
  std::vector<int> trials = share_out(plan, without_checks, seconds / rounds);
  for (std::size_t job = 0; job < plan.jobs.size(); ++job) {
    if (!plan.jobs[job].checks.empty()) trials[job] = 0;
  }
  return trials;
}

}  // namespace mitsuite
