#include "visit/visit.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "host/counters.h"
#include "host/identity.h"
#include "host/machine.h"
#include "model/likeness.h"
#include "model/text.h"
#include "protection/assessment.h"
#include "protection/state.h"
#include "runners/registry.h"
#include "visit/local_workspace.h"

namespace mitsuite {
namespace {

constexpr double emulation_slowness = 10;
constexpr double hour = 3600;

void require_sound(const std::vector<Reading>& readings) {
  if (readings.empty()) throw Failure("the trial gave no reading");
  for (const auto& reading : readings) {
    if (!std::isfinite(reading.value) || reading.value <= 0) {
      throw Failure(
          fmt::format("the trial gave {}, which is not a finite number above zero", reading.value));
    }
    if (std::ranges::count(readings, std::pair(reading.name, reading.unit),
                           [](const Reading& other) { return std::pair(other.name, other.unit); }) >
        1) {
      throw Failure(fmt::format("the trial gave two readings called '{}'", reading.name));
    }
  }
}

// The trials of one job in one visit. After a failure, the next trial starts afresh.
class JobRun {
 public:
  JobRun(const VisitRequest& request, const Assignment& assignment, Ledger& ledger,
         const EventSink& report)
      : request_(request),
        assignment_(assignment),
        job_(assignment.job),
        ledger_(ledger),
        report_(report) {}

  void run(bool explain) {
    std::string hopeless = assignment_.failure;
    if (explain && hopeless.empty()) count_system_calls();
    for (int number = assignment_.first_trial; number <= assignment_.last_trial; ++number) {
      Trial trial{.visit = request_.visit.id,
                  .job = assignment_.index,
                  .number = number,
                  .error = hopeless};
      try {
        if (hopeless.empty()) measure(trial);
      } catch (const Timeout& error) {
        trial.error = error.what();
        hopeless = "not run, since an earlier trial hung: " + trial.error;
      } catch (const Interrupted&) {
        stop_quietly();
        throw;
      } catch (const std::exception& error) {
        trial.error = *error.what() == '\0' ? "the runner gave no reason" : error.what();
      }
      if (workspace_) trial.log = workspace_->take_log();
      if (!trial.error.empty()) {
        stop_quietly();
        throw_if_interrupted();  // An interrupt can break a trial; that is no finding.
        trial.readings.clear();
        trial.error = valid_text(trial.error);
      }
      report_(trial);
    }
    stop_quietly();
  }

 private:
  double slowness() const { return request_.visit.emulated ? emulation_slowness : 1; }

  double trial_limit() const {
    if (request_.timeout_seconds > 0) return request_.timeout_seconds;
    return slowness() * (job_.expected_seconds > 0 ? 20 + 10 * job_.expected_seconds : hour);
  }

  void step(const std::string& what, double seconds) {
    // Whoever watches a guest must also allow for the checks around a trial, which wait as long as
    // it at most.
    report_(Step{job_.name + ": " + what, seconds + 10 + 3 * std::min(seconds, 10 * slowness())});
    if (workspace_) workspace_->allow(seconds);
  }

  void start() {
    const Runner& runner = runner_for(job_);
    step("copying data", assignment_.data.empty() ? 60 : hour);
    // In a guest we are root, but an ordinary user's workloads should reach what they reach on the
    // host.
    const bool as_caller =
        runner.needs(job_).as_caller || (request_.visit.host_state && request_.uid != 0);
    const Account account = as_caller ? Account{request_.uid, request_.gid} : workload_account();
    workspace_ = std::make_unique<LocalWorkspace>(
        LocalWorkspace::Setting{request_.scratch, account, &ledger_, slowness()}, assignment_.data);
    step("starting", std::max(60 * slowness(), trial_limit()));
    workload_ = runner.start(job_, *workspace_);
  }

  // Counting slows every process on the machine, so it has a pass of its own that ends before any
  // trial begins.
  void count_system_calls() {
    try {
      const SystemCallCounter counter;
      start();
      step("counting system calls", 2 * trial_limit());
      const double calls_before = counter.read();
      const Stopwatch watch;
      workload_->trial();
      explanation_[system_call_rate] =
          std::round((counter.read() - calls_before) / watch.seconds() / usable_cores());
    } catch (const std::runtime_error& error) {
      report_(Step{fmt::format("{}: system calls were not counted: {}", job_.name, error.what()),
                   hour, true});
    } catch (const Interrupted&) {
      stop_quietly();
      throw;
    }
    stop_quietly();
  }

  void get_ready() {
    const bool cold = !workload_;
    if (cold) start();
    if (cold && request_.warm_up) {
      step("warming up", trial_limit());
      workload_->trial();
    }
    if ((!cold || request_.warm_up) && runner_for(job_).needs(job_).changes_data) {
      stop_quietly();
      start();
    }
    workspace_->take_log();
  }

  void measure(Trial& trial) {
    get_ready();
    step(fmt::format("trial {} of {}", trial.number, assignment_.last_trial), trial_limit());
    const Counters counters = read_counters();
    const Stopwatch watch;
    trial.readings = workload_->trial();
    trial.seconds = watch.seconds();
    trial.counters = counters_since(counters);
    trial.counters.merge(explanation_);
    throw_if_interrupted();
    require_sound(trial.readings);
  }

  // The trials are already recorded, so a failure here can only be told.
  void stop_quietly() {
    if (workspace_) step("stopping", std::max(60 * slowness(), trial_limit()));
    if (workload_) {
      try {
        const HoldInterrupts tidying;
        workload_->finish();
      } catch (const std::runtime_error& error) {
        report_(Step{fmt::format("{}: could not tidy up: {}", job_.name, error.what()),
                     60 * slowness(), true});
      } catch (const Interrupted&) {
        report_(Step{job_.name + ": tidying up was cut short", 60 * slowness(), true});
      }
    }
    workload_.reset();
    workspace_.reset();
  }

  const VisitRequest& request_;
  const Assignment& assignment_;
  const Job& job_;
  Ledger& ledger_;
  const EventSink& report_;
  Counters explanation_;
  std::unique_ptr<LocalWorkspace> workspace_;
  std::unique_ptr<Workload> workload_;
};

}  // namespace

void run_visit(const VisitRequest& request, Ledger& ledger, const EventSink& report) {
  Visit visit = request.visit;
  visit.state = read_running_state();
  visit.dropped = visit.lone_switch && request.default_state &&
                  protection_differences(*request.default_state, visit.state).empty();
  if (const auto mismatch = label_mismatch(request.configuration, visit.state);
      mismatch && !visit.dropped) {
    throw Failure(
        fmt::format("no trial is stored as '{}', because {}", visit.configuration, *mismatch));
  }
  visit.started = timestamp_now();
  visit.facts.merge(machine_facts(request.scratch));
  raise_open_file_limit();
  report(visit);
  if (visit.dropped) return;
  const std::string obstacle = request.explain ? system_call_counting_obstacle() : "";
  if (!obstacle.empty())
    report(
        Step{"--explain cannot count system calls, and goes on without: " + obstacle, hour, true});
  for (const auto& assignment : request.assignments) {
    JobRun(request, assignment, ledger, report).run(request.explain && obstacle.empty());
  }
}

std::vector<Assignment> prepare_jobs(const std::vector<Job>& jobs, const fs::path& scratch,
                                     Ledger& ledger, const EventSink& report) {
  std::vector<Assignment> assignments;
  TextMap failures;  // By data folder; empty where it was prepared.
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    Assignment& assignment = assignments.emplace_back(Assignment{index, jobs[index]});
    const Job& job = assignment.job;
    const Runner& runner = runner_for(job);
    const Needs needs = runner.needs(job);
    if (needs.data.empty()) continue;
    assignment.data = "prepared/" + id_for(job.folder + "\n" + needs.data);
    const auto [failure, fresh] = failures.try_emplace(assignment.data);
    try {
      if (fresh) {
        report(Step{job.title + ": preparing data", 12 * hour});
        LocalWorkspace workspace(
            {scratch, needs.as_caller ? Account() : workload_account(), &ledger}, "");
        workspace.allow(12 * hour);
        runner.prepare(job, workspace);
        workspace.keep_as(assignment.data);
      }
    } catch (const std::exception& error) {
      throw_if_interrupted();
      failure->second = std::string("could not be prepared: ") + error.what();
    }
    assignment.failure = failure->second;
  }
  return assignments;
}

}  // namespace mitsuite
