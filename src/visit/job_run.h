#pragma once

#include "model/event.h"
#include "model/order.h"
#include "visit/local_workspace.h"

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
  void prepare_trial(int number);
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
  void count_system_calls();
  void measure(Trial& trial, const RunTrial& order, bool with_usage);
  void require_nothing_frozen();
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
  std::string skip_reason_;  // Why no further trial of this visit is tried.
  bool wants_explanation_;
  bool setup_has_begun_ = false;
  Counters explanation_;
  Trial trial_;
  std::vector<Reading> latencies_;  // From the unpaused run before the coming trial.
  std::unique_ptr<LocalWorkspace> workspace_;
  std::unique_ptr<Workload> workload_;
};

}  // namespace mitsuite
