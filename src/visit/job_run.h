#pragma once

#include "model/event.h"
#include "model/order.h"
#include "visit/observers.h"

namespace mitsuite {

// One job within one visit: its workspace, its servers and its trials. After a failed trial, the
// next starts afresh. The destructor stops the job.
class JobRun {
 public:
  JobRun(const VisitRequest& request, PrepareTrial order, fs::path visit_folder, Ledger& ledger,
         const EventSink& report);
  JobRun(const JobRun&) = delete;
  JobRun& operator=(const JobRun&) = delete;
  ~JobRun();

  // Starts the job and warms it up, unless it is ready. If that fails, so does the trial.
  void prepare_trial(const PrepareTrial& order);
  // If it fails, so does the coming trial.
  Trial run_unpaused();
  Trial run_trial(const RunTrial& order);

 private:
  // Runs `action`, and records what it throws as the trial's error.
  void record_failure_of(const std::function<void()>& action);
  void announce(const std::string& what, double seconds);
  void announce_trial();
  void notify(const std::string& text);
  void start();
  void get_ready();
  void warm_up();
  void watch_idle_servers();
  void explain();
  std::unique_ptr<TrialObserver> watch_servers() const;
  TrialObservers observers(bool with_usage) const;
  std::vector<Reading> readings_for(const RunTrial& order);
  void measure(Trial& trial, const TrialObservers& watching,
               const std::function<std::vector<Reading>()>& run);
  void stop();

  const VisitRequest& request_;
  PrepareTrial order_;
  const Job& job_;
  fs::path visit_folder_;
  Ledger& ledger_;
  const EventSink& report_;
  const Runner& runner_;
  Needs needs_;
  TimeLimits limits_;
  std::optional<Deadline> budget_end_;
  std::string skip_reason_;  // Why no further trial of this visit is tried.
  bool wants_explanation_;
  bool setup_has_begun_ = false;
  Counters pending_counters_;  // From untimed runs, for the next trial that succeeds.
  IdleCores idle_cores_;       // Of the servers, since their start.
  Trial trial_;
  std::vector<Reading> latencies_;  // From the unpaused run before the coming trial.
  std::unique_ptr<LocalWorkspace> workspace_;
  std::unique_ptr<Workload> workload_;
};

}  // namespace mitsuite
