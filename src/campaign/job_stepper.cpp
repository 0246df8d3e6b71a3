#include "campaign/job_stepper.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "routes/route.h"
#include "runners/registry.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::mt19937 jitter_engine(const Plan& plan, const JobStepper::Settings& settings) {
  std::seed_seq sequence{plan.seed, static_cast<std::uint32_t>(settings.round),
                         static_cast<std::uint32_t>(settings.job_index)};
  return std::mt19937(sequence);
}

bool has_failed(const Trial& trial) { return !trial.error.empty(); }

}  // namespace

JobStepper::JobStepper(const Plan& plan, Settings settings, std::vector<JobSide> sides,
                       TurnCheck& check, Listener& listener)
    : plan_(plan),
      settings_(std::move(settings)),
      job_(plan.jobs.at(settings_.job_index)),
      needs_(runner_for(job_).needs(job_)),
      sides_(std::move(sides)),
      check_(check),
      listener_(listener),
      work_(job_, settings_.known_work, settings_.result_name),
      random_(jitter_engine(plan, settings_)) {}

void JobStepper::run() {
  for (int number = 1; number <= settings_.trials; ++number) run_trial(number);
  stop();
}

void JobStepper::run_trial(int number) {
  const Sides sides = sides_that_lack(number);
  if (sides.empty() || !has_time_for(sides)) return;
  if (settings_.turn_seconds > 0 && sides.size() > 1) try_turns(sides, number);
  const Sides rest = sides_that_lack(number);
  if (rest.empty() || !has_time_for(rest)) return;
  prepare(rest, number);
  run_whole_trials(rest);
}

void JobStepper::stop() {
  Sides all;
  all.reserve(sides_.size());
  for (auto& side : sides_) all.push_back(&side);
  carry_out(all, StopJob{});
  for (const auto& side : sides_) side.visit->pause();
}

// The side that moves first changes with each trial.
JobStepper::Sides JobStepper::sides_that_lack(int number) {
  Sides lacking;
  for (auto& side : sides_) {
    if (std::ranges::count(side.trial_numbers, number) > 0) lacking.push_back(&side);
  }
  if (number % 2 == 0) std::ranges::reverse(lacking);
  return lacking;
}

// A trial that the budget cuts short counts as failed, so none starts unless it should end in time.
bool JobStepper::has_time_for(const Sides& sides) {
  constexpr double margin = 1.25;
  double seconds = job_.probed_start_seconds;
  for (const JobSide* side : sides) seconds += std::max(side->usual_seconds, job_.probed_seconds);
  return listener_.seconds_left(margin * seconds) != 0.0;
}

// For steps that are not timed, and so need no turns.
void JobStepper::carry_out(const Sides& sides, const Order& order) {
  // Two at once would distort the counts of --explain, and use up each other's --timeout.
  const bool needs_the_machine = plan_.explain || plan_.timeout_seconds > 0;
  const std::size_t at_once = needs_the_machine ? 1 : 2;
  for (std::size_t first = 0; first < sides.size(); first += at_once) {
    const auto batch = std::span(sides).subspan(first, std::min(at_once, sides.size() - first));
    for (const JobSide* side : batch) {
      side->visit->resume();
      side->visit->send(order);
    }
    for (const JobSide* side : batch) {
      side->visit->wait();
      rest(*side->visit);
    }
  }
}

// Keeps an idle side's servers out of the others' way. A job on one side alone is never paused.
void JobStepper::rest(LiveVisit& visit) const {
  if (sides_.size() > 1) visit.pause();
}

void JobStepper::prepare(const Sides& sides, int number) {
  std::optional<double> seconds_each = listener_.seconds_left(0);
  if (seconds_each) *seconds_each /= static_cast<double>(sides.size());
  carry_out(sides, PrepareTrial{.job_index = settings_.job_index,
                                .job = job_,
                                .prepared = settings_.prepared,
                                .number = number,
                                .trials = settings_.trials,
                                .warm_up = warms_up(plan_, job_, needs_),
                                .most_warm_up_seconds = most_warm_up_seconds(plan_, job_),
                                .seconds_left = seconds_each});
  if (warms_up(plan_, job_, needs_)) work_.after_run();
  // A stop that came before the trial does it no harm.
  for (const JobSide* side : sides) side->visit->take_frozen_program();
}

void JobStepper::run_whole(JobSide& side, const Order& order, TrialWatch& watch) {
  side.visit->resume();
  side.visit->send(order);
  watch.wait_for(*side.visit, std::numeric_limits<double>::infinity());
  rest(*side.visit);
}

void JobStepper::run_whole_trials(const Sides& sides) {
  for (JobSide* side : sides) {
    TrialWatch watch;
    run_whole(*side, RunTrial{}, watch);
    record_reported(watch, watch.disturbance());
  }
}

// Whatever it leaves unrecorded is then run whole.
void JobStepper::try_turns(const Sides& sides, int number) {
  prepare(sides, number);
  TrialWatch watch;
  // A side whose unpaused run failed has that as its trial's error.
  if (!run_unpaused(sides, watch)) return run_whole_trials(sides);
  if (const auto objection = check_.objection()) return give_up_turns(*objection);
  const std::string earlier_disturbance = watch.disturbance();
  watch = TrialWatch();
  run_in_turns(sides, watch);
  const std::string disturbance =
      earlier_disturbance.empty() ? watch.disturbance() : earlier_disturbance;
  if (const auto objection = disturbance.empty() ? objection_to_reported() : std::nullopt) {
    give_up_turns(*objection);
    std::erase_if(reported_, std::not_fn(has_failed));  // A failure is never discarded.
  }
  record_reported(watch, disturbance);
}

// For the latencies, and for the check. False if a run failed.
bool JobStepper::run_unpaused(const Sides& sides, TrialWatch& watch) {
  if (!needs_.needs_unpaused_trial()) return true;
  const bool is_checked = needs_.pausing == Pausing::unproven;
  const auto lacks_evidence = [&](const JobSide* side) {
    return is_checked && check_.unpaused_trials(side->visit->visit().configuration) <
                             TurnCheck::first_unpaused_trials;
  };
  while (!has_run_unpaused_ || std::ranges::any_of(sides, lacks_evidence)) {
    for (JobSide* side : sides) run_whole(*side, RunUnpaused{}, watch);
    const std::vector<Trial> trials = std::exchange(reported_, {});
    if (std::ranges::any_of(trials, has_failed)) return false;
    if (!watch.disturbance().empty()) break;
    has_run_unpaused_ = true;
    if (!is_checked) break;
    for (const Trial& trial : trials) check_.add_unpaused(configuration_of(trial), trial);
  }
  return true;
}

void JobStepper::run_in_turns(const Sides& sides, TrialWatch& watch) {
  const bool lengths_are_known =
      !needs_.fixed_time && std::ranges::count(sides, 0.0, &JobSide::usual_seconds) == 0;
  std::vector<TurnTaker> takers;
  takers.reserve(sides.size());
  for (const JobSide* side : sides) {
    takers.push_back(
        {.visit = side->visit, .usual_seconds = lengths_are_known ? side->usual_seconds : 1});
  }
  const int sharing_the_clock = measures_in_guest(plan_) ? 0 : static_cast<int>(sides.size());
  const TurnRules rules{.turn_seconds = settings_.turn_seconds,
                        .order = {.in_turns = true, .sides_sharing_the_clock = sharing_the_clock}};
  take_turns(takers, rules, random_, watch);
  for (auto& trial : reported_) {
    const auto id_of = [](const TurnTaker& taker) { return taker.visit->visit().id; };
    trial.counters[turn_count] = std::ranges::find(takers, trial.visit, id_of)->turns;
  }
}

std::optional<std::string> JobStepper::objection_to_reported() {
  if (needs_.pausing != Pausing::unproven) return std::nullopt;
  if (std::ranges::any_of(reported_, has_failed)) return "it failed in turns, and not unpaused";
  for (const Trial& trial : reported_) check_.add_in_turns(configuration_of(trial), trial);
  return check_.objection();
}

void JobStepper::give_up_turns(const std::string& reason) {
  settings_.turn_seconds = 0;
  listener_.give_up_turns(settings_.job_index, reason);
}

const std::string& JobStepper::configuration_of(const Trial& trial) const {
  const auto id_of = [](const JobSide& side) { return side.visit->visit().id; };
  return std::ranges::find(sides_, trial.visit, id_of)->visit->visit().configuration;
}

void JobStepper::record_reported(const TrialWatch& watch, const std::string& disturbance) {
  const double foreign_load = watch.foreign_load();
  const WorkIdentity work = work_.after_run();
  for (Trial& trial : std::exchange(reported_, {})) {
    if (has_failed(trial)) has_run_unpaused_ = false;  // That side starts afresh.
    trial.work = work;
    trial.counters[foreign_cpu_seconds] = std::round(1000 * foreign_load * trial.seconds) / 1000;
    if (trial.error.empty() && !disturbance.empty()) {
      trial.readings.clear();
      trial.error = valid_text(disturbance);
    }
    for (auto& side : sides_) {
      if (side.visit->visit().id != trial.visit) continue;
      std::erase(side.trial_numbers, trial.number);
      if (side.usual_seconds <= 0 && trial.error.empty()) side.usual_seconds = trial.seconds;
    }
    listener_.record_trial(std::move(trial));
  }
}

}  // namespace mitsuite
