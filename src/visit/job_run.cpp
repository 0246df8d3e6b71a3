#include "visit/job_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "host/pauser.h"
#include "host/secrets.h"
#include "runners/command.h"
#include "runners/registry.h"
#include "text/text.h"
#include "visit/owed_teardowns.h"
#include "visit/warm_up.h"

namespace mitsuite {
namespace {

void require_sound(const std::vector<Reading>& readings) {
  if (readings.empty()) throw Failure("the trial gave no reading");
  std::set<std::pair<std::string, std::string>> seen;
  for (const auto& reading : readings) {
    if (!std::isfinite(reading.value) || reading.value <= 0) {
      throw Failure(
          fmt::format("the trial gave {}, which is not a finite number above zero", reading.value));
    }
    const bool is_new = seen.emplace(reading.name, reading.unit).second;
    if (!is_new) {
      throw Failure(fmt::format("the trial gave two readings called '{}'", reading.name));
    }
  }
}

Account account_for(const VisitRequest& request, const Needs& needs) {
  // In a guest we are root, but an ordinary user's workloads should reach what they do on the host.
  const bool ordinary_users_guest = request.visit.host_state && request.uid != 0;
  if (needs.as_caller || ordinary_users_guest) return {request.uid, request.gid};
  return workload_account();
}

TextMap variables_for(const VisitRequest& request, const Needs& needs) {
  TextMap variables;
  if (!request.pause_file.empty()) variables[pause_file_variable] = request.pause_file;
  // Our own jobs get an environment of the same size on every side, since that can change their
  // speed. The side's number lets a benchmark plant a cost on one side.
  if (needs.self_contained) {
    variables["MITSUITE_SIDE"] = fmt::format("{:03}", request.configuration_index);
  } else {
    variables[configuration_variable] = request.configuration.name;
  }
  return variables;
}

}  // namespace

JobRun::JobRun(const VisitRequest& request, PrepareTrial order, fs::path visit_folder,
               Ledger& ledger, const EventSink& report)
    : request_(request),
      order_(std::move(order)),
      job_(order_.job),
      visit_folder_(std::move(visit_folder)),
      ledger_(ledger),
      report_(report),
      runner_(runner_for(job_)),
      needs_(runner_.needs(job_)),
      limits_(time_limits(job_, needs_, request.timeout_seconds, request.visit.emulated)),
      skip_reason_(order_.prepared.failure),
      wants_explanation_(request.explain) {}

JobRun::~JobRun() { stop(); }

void JobRun::prepare_trial(const PrepareTrial& order) {
  if (order.seconds_left) budget_end_ = Deadline(*order.seconds_left);
  trial_ = {.visit = request_.visit.id,
            .job = order_.job_index,
            .number = order.number,
            .error = skip_reason_};
  latencies_.clear();
  if (!skip_reason_.empty()) return;
  if (wants_explanation_) explain();
  wants_explanation_ = false;
  record_failure_of([&] { get_ready(); });
  announce_trial();
}

// Ahead of time, so that nothing wakes the campaign while the trial runs.
void JobRun::announce_trial() {
  announce(fmt::format("trial {} of {}", trial_.number, order_.trials), limits_.trial);
}

Trial JobRun::run_unpaused() {
  Trial unpaused = trial_;
  const auto run = [&] {
    measure(unpaused, observers(needs_.pausing == Pausing::unproven),
            [&] { return workload_->trial(); });
    if (!needs_.changes_data) return;
    get_ready();
    announce_trial();
  };
  if (trial_.error.empty()) record_failure_of(run);
  unpaused.error = valid_text(trial_.error);
  latencies_ = unpaused.readings;
  std::erase_if(latencies_, [](const Reading& reading) {
    return reading.name.empty() || reading.role == ReadingRole::server_cpu;
  });
  return unpaused;
}

Trial JobRun::run_trial(const RunTrial& order) {
  const bool is_checked = order.in_turns && needs_.pausing == Pausing::unproven;
  const auto run = [&] {
    measure(trial_, observers(is_checked), [&] { return readings_for(order); });
    trial_.counters.merge(std::exchange(pending_counters_, {}));
  };
  if (trial_.error.empty()) record_failure_of(run);
  if (workspace_) trial_.log = workspace_->take_log();
  if (!trial_.error.empty()) {
    stop();
    throw_if_interrupted();  // An interrupt can break a trial; that is no finding.
    trial_.readings.clear();
    trial_.error = valid_text(trial_.error);
  }
  return std::move(trial_);
}

void JobRun::record_failure_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Interrupted&) {
    throw;
  } catch (const Timeout& error) {
    trial_.error = error.what();
    if (budget_end_ && budget_end_->passed())
      trial_.error += ", which was all that the budget had for it";
    skip_reason_ = "not run, since an earlier trial hung: " + trial_.error;
  } catch (const std::exception& error) {
    trial_.error = error.what();
    if (trial_.error.empty()) trial_.error = "the runner gave no reason";
  } catch (...) {
    trial_.error = foreign_exception;
  }
}

void JobRun::announce(const std::string& what, double seconds) {
  if (budget_end_) seconds = std::min(seconds, budget_end_->left());
  // The campaign must also allow for the checks around a trial, each of which may wait as long.
  const double checks = 10 + 3 * std::min(seconds, 10 * limits_.slowness);
  report_(Step{.text = job_.name + ": " + what, .limit_seconds = seconds + checks});
  if (workspace_) workspace_->allow(seconds);
}

void JobRun::notify(const std::string& text) { report_(Notice{job_.name + ": " + text}); }

void JobRun::start() {
  const std::string& data = order_.prepared.data;
  announce("copying data", data.empty() ? 60 : 3600);
  const fs::path data_folder = request_.data_folder;
  const bool tied_to_its_path = !data.empty() && !needs_.relocatable;
  workspace_ = std::make_unique<LocalWorkspace>(
      LocalWorkspace::Settings{.parent = tied_to_its_path ? data_folder : visit_folder_,
                               .visit_folder = visit_folder_,
                               .copy_of = data.empty() ? fs::path() : data_folder / data,
                               .account = account_for(request_, needs_),
                               .ledger = &ledger_,
                               .limits = limits_,
                               .secrets = secrets_of(job_),
                               .environment = variables_for(request_, needs_),
                               .placement = job_.placement});
  announce("starting", limits_.start);
  note_teardown_owed(request_, order_.job_index, job_);
  setup_has_begun_ = true;
  workload_ = runner_.start(job_, *workspace_);
  if (!workload_) throw Failure("the runner's start() returned no workload");
}

void JobRun::get_ready() {
  const bool was_running = workload_ != nullptr;
  if (!was_running) start();
  const bool warms_up = !was_running && order_.most_warm_up_seconds != 0.0 &&
                        needs_.warm_up_limit.value_or(order_.warm_up ? 1 : 0) > 0;
  if (warms_up) warm_up();
  const bool starts_again = needs_.starts_for_each_trial(job_) && (was_running || warms_up);
  if (starts_again) {
    stop();
    start();
  }
  if (!was_running || starts_again) watch_idle_servers();
  workspace_->take_log();
}

// Our own servers are set up to do nothing by themselves.
void JobRun::watch_idle_servers() {
  if (needs_.self_contained) return;
  announce("watching the idle servers", most_idle_windows * idle_window_seconds);
  idle_cores_ = measure_idle_cores(workspace_->servers());
}

void JobRun::warm_up() {
  const double seconds = needs_.warm_up_limit.value_or(0);
  const Deadline limit(std::min(seconds, order_.most_warm_up_seconds.value_or(seconds)));
  const Stopwatch watch;
  WarmUp runs;
  do {
    announce("warming up", limits_.trial);
    TrialObservers watching;
    watching.push_back(watch_servers());
    Trial run;
    try {
      measure(run, watching, [&] { return workload_->trial(); });
      runs.add(run);
    } catch (const FellBehind&) {
      runs = WarmUp();  // If it never catches up, the trial says why.
    }
  } while (!runs.has_settled() && !limit.passed());
  pending_counters_[warm_up_seconds] = std::round(1000 * watch.seconds()) / 1000;
  if (runs.still_improves()) pending_counters_[unsettled_mark] = 1;
}

// Counting slows every process on the machine, so it has a pass of its own before any trial.
void JobRun::explain() {
  try {
    TrialObservers watching;
    watching.push_back(observe_system_calls(job_.placement.layout));
    start();
    announce("counting system calls", 2 * limits_.trial);
    Trial pass;
    measure(pass, watching, [&] { return workload_->trial(); });
    pending_counters_[system_call_rate] = pass.counters.at(system_call_rate);
  } catch (const std::runtime_error& error) {
    notify(std::string("system calls were not counted: ") + error.what());
  }
  stop();
}

std::unique_ptr<TrialObserver> JobRun::watch_servers() const {
  // A job that keeps to its workspace has only our children, which inherit our protections.
  return observe_servers(
      *workspace_, needs_.self_contained ? std::vector<std::string>() : request_.compared_settings,
      idle_cores_);
}

TrialObservers JobRun::observers(bool with_usage) const {
  TrialObservers all;
  if (with_usage) all.push_back(observe_usage());
  all.push_back(watch_servers());
  all.push_back(observe_counters());
  all.push_back(observe_freezes(*workspace_));
  return all;
}

std::vector<Reading> JobRun::readings_for(const RunTrial& order) {
  const int sides = order.sides_sharing_the_clock;
  std::vector<Reading> readings = sides > 0 ? workload_->paused_trial(sides) : workload_->trial();
  if (order.in_turns && needs_.needs_unpaused_trial()) {
    // Even a guest's clock runs on for a moment of each pause, and requests under way take that in.
    std::erase_if(readings, [](const Reading& reading) { return !reading.name.empty(); });
    readings.insert(readings.end(), latencies_.begin(), latencies_.end());
  }
  return readings;
}

// The last observer is the nearest to the trial, at both its ends.
void JobRun::measure(Trial& trial, const TrialObservers& watching,
                     const std::function<std::vector<Reading>()>& run) {
  workspace_->allow(workspace_->allowed_seconds());
  for (const auto& observer : watching) observer->before_trial();
  const Stopwatch watch;
  trial.readings = run();
  trial.seconds = watch.seconds();
  trial.counters = workload_->counters();
  if (job_.placement.is_pinned()) trial.counters[pinned_mark] = 1;
  if (needs_.runs_alone) trial.counters[outside_mark] = 1;
  throw_if_interrupted();
  require_sound(trial.readings);
  for (const auto& observer : watching | std::views::reverse) observer->after_trial(trial);
}

// The trials are already recorded, so a failure here can only be told.
void JobRun::stop() {
  if (!workspace_) return;
  const IgnoreInterrupts tidying;
  if (!request_.pause_file.empty()) continue_descendants();
  // A --teardown runs even when the time is up.
  const auto budget_end = std::exchange(budget_end_, std::nullopt);
  announce("stopping", limits_.stop);
  budget_end_ = budget_end;
  try {
    if (workload_) {
      workload_->finish();
    } else if (setup_has_begun_) {
      run_teardown(job_, *workspace_);  // Half a set-up wants undoing too.
    }
  } catch (const std::exception& error) {
    notify(std::string("could not tidy up: ") + error.what());
  } catch (...) {
    notify(std::string("could not tidy up: ") + foreign_exception);
  }
  note_teardown_done(request_, order_.job_index);
  setup_has_begun_ = false;
  idle_cores_.clear();
  workload_.reset();
  workspace_.reset();
}

}  // namespace mitsuite
