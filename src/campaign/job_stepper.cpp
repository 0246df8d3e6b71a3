#include "campaign/job_stepper.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "model/text.h"
#include "routes/route.h"
#include "runners/registry.h"

namespace mitsuite {
namespace {

std::mt19937 jitter_engine(const Plan& plan, const JobStepper::Settings& settings) {
  std::seed_seq sequence{plan.seed, static_cast<std::uint32_t>(settings.round),
                         static_cast<std::uint32_t>(settings.job_index)};
  return std::mt19937(sequence);
}

// A pause is taken off a side's time. That is wrong for as much of it as the side would have waited
// anyway.
bool waits_too_much(const TurnTaker& taker) {
  constexpr double tolerated_share = 0.1;
  return taker.pauses_while_waiting > tolerated_share * taker.turns;
}

}  // namespace

JobStepper::JobStepper(const Plan& plan, Settings settings, std::vector<JobSide> sides,
                       std::function<void(Trial)> record, Notify notify)
    : plan_(plan),
      settings_(std::move(settings)),
      job_(plan.jobs.at(settings_.job_index)),
      needs_(runner_for(job_).needs(job_)),
      sides_(std::move(sides)),
      record_(std::move(record)),
      notify_(std::move(notify)),
      work_(job_),
      random_(jitter_engine(plan, settings_)),
      wants_latencies_(needs_latency_pass(plan, needs_)) {}

void JobStepper::run() {
  for (int number = 1; number <= plan_.trials; ++number) {
    const Sides sides = sides_that_lack(number);
    if (sides.empty()) continue;
    if (settings_.in_turns && sides.size() > 1) {
      prepare(sides, number);
      if (run_in_turns(sides)) continue;
      settings_.in_turns = false;
      notify_(job_.name +
              ": it sleeps or waits for something outside, and a pause would hide that time. Its "
              "trial in turns is discarded, and whole trials alternate from now on.");
    }
    prepare(sides, number);
    run_whole_trials(sides);
  }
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
  carry_out(sides, PrepareTrial{.job_index = settings_.job_index,
                                .job = job_,
                                .prepared = settings_.prepared,
                                .number = number,
                                .trials = plan_.trials});
  work_.trial_is_prepared();
  // A stop that came before the trial does it no harm.
  for (const JobSide* side : sides) side->visit->forget_earlier_freezes();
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

// Once in a visit. Returns what disturbed it, if anything did.
std::string JobStepper::measure_latencies(const Sides& sides) {
  if (!wants_latencies_) return {};
  wants_latencies_ = false;
  TrialWatch watch;
  for (JobSide* side : sides) run_whole(*side, MeasureLatency{}, watch);
  return watch.disturbance();
}

// False if the trials had to be discarded.
bool JobStepper::run_in_turns(const Sides& sides) {
  const std::string earlier_disturbance = measure_latencies(sides);
  const bool lengths_are_known =
      !needs_.fixed_time && std::ranges::count(sides, 0.0, &JobSide::usual_seconds) == 0;
  std::vector<TurnTaker> takers;
  takers.reserve(sides.size());
  for (const JobSide* side : sides) {
    takers.push_back(
        {.visit = side->visit, .usual_seconds = lengths_are_known ? side->usual_seconds : 1});
  }
  const bool clocks_run_on = !measures_in_guest(plan_);
  const TurnRules rules{
      .turn_seconds = plan_.turns.seconds,
      .order = {.sides_sharing_the_clock = clocks_run_on ? static_cast<int>(sides.size()) : 0},
      .look_for_waiting = clocks_run_on && needs_.pausing == Pausing::sound_while_busy};
  TrialWatch watch;
  take_turns(takers, rules, random_, watch);
  if (std::ranges::any_of(takers, waits_too_much)) {
    reported_.clear();
    return false;
  }
  for (auto& trial : reported_) {
    const auto id_of = [](const TurnTaker& taker) { return taker.visit->visit().id; };
    trial.counters[turn_count] = std::ranges::find(takers, trial.visit, id_of)->turns;
  }
  record_reported(watch, earlier_disturbance.empty() ? watch.disturbance() : earlier_disturbance);
  return true;
}

void JobStepper::record_reported(const TrialWatch& watch, const std::string& disturbance) {
  const double foreign_load = watch.foreign_load();
  const WorkIdentity work = work_.work_of_trial();
  for (Trial& trial : std::exchange(reported_, {})) {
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
    record_(std::move(trial));
  }
}

}  // namespace mitsuite
