#pragma once

#include <set>

#include "campaign/job_stepper.h"
#include "campaign/progress.h"
#include "campaign/schedule.h"
#include "routes/route.h"
#include "store/result_writer.h"

namespace mitsuite {

// A scratch folder for prepare_data, which goes when the ledger does.
fs::path make_data_folder(const Plan& plan, Ledger& ledger);

// Prepares the data of every job in `folder`, once for all jobs that share it. No visit may be
// open.
PreparedData prepare_data(const Plan& plan, const fs::path& folder, Ledger& ledger,
                          CampaignObserver& observer);

// Steps live visits through what is left of a result's open campaign, and records their trials.
class Campaign : private JobStepper::Listener {
 public:
  // The seconds that the campaign has taken so far, as far as they are known.
  struct TimeBefore {
    double since_start = 0;
    double since_last_trial = 0;
  };

  Campaign(ResultWriter& folder, const Plan& plan, Route& route, Ledger& ledger,
           CampaignObserver& observer, PreparedData prepared, TimeBefore time_before);

  std::vector<PendingVisit> next_visits() const;

  // Opens the visits together, runs their trials and closes them. If one is lost, the job that was
  // under way fails on that side, and next_visits() gives the rest; the third loss is thrown.
  void run_visits(const std::vector<PendingVisit>& pending);

  // Runs each --teardown that a killed process left undone. run_visits does so too.
  void run_owed_teardowns();

  std::size_t failed_trials() const;
  // Says so, if the campaign has ended for want of time.
  void report_spent_budget();

 private:
  struct OpenVisit {
    PendingVisit pending;
    std::unique_ptr<LiveVisit> live;
  };
  using OpenVisits = std::vector<OpenVisit>;

  VisitRequest request_for(const PendingVisit& pending, bool takes_turns) const;
  OpenVisits open_visits(const std::vector<PendingVisit>& pending);
  void check_clocks(const OpenVisits& visits);
  void fit_turn_to_pause(const OpenVisits& visits);
  void record_visit(Visit visit, bool takes_turns);
  void require_no_update(const Visit& visit) const;
  void run_jobs(const OpenVisits& visits);
  std::vector<JobSide> sides_of_job(const OpenVisits& visits, std::size_t job) const;
  void run_alone(const OpenVisit& visit);
  void run_in_passes(const std::vector<PendingJob>& group,
                     const std::vector<std::unique_ptr<LiveVisit>>& siblings);
  void start_stepper(std::size_t job, std::vector<JobSide> sides, bool in_turns);
  void drive_stepper(std::size_t job, const std::function<void(JobStepper&)>& action);
  void step_job(std::size_t job, std::vector<JobSide> sides, bool in_turns);
  void fail_the_rest(std::size_t job, const JobSide& side, const std::string& reason);
  void take(const Event& event, const std::string& configuration);
  void record_trial(Trial trial) override;
  void give_up_turns(std::size_t job, const std::string& reason) override;
  std::optional<double> seconds_left(double needed) override;
  void save_if_cheap();
  void report_stopped_jobs();
  void report_finished_round(int round);

  ResultWriter& folder_;
  const Plan& plan_;
  Route& route_;
  Ledger& ledger_;
  CampaignObserver& observer_;
  PreparedData prepared_;
  Journal journal_;
  Result known_;                    // Some of the result's visits, and none of its tests.
  TextMap job_facts_;               // The tools' versions, and the size of the load.
  std::vector<WorkIdentity> work_;  // For each job, as its latest trials knew it.
  std::vector<std::unique_ptr<JobStepper>> steppers_;  // For each job, in the visits that are open.
  std::vector<TurnCheck> turn_checks_;                 // For each job.
  double turn_seconds_;  // 0 once a guest's clock is found to run on through a pause.
  ProgressMeter meter_;
  double clock_at_start_;
  double closing_seconds_;  // What the budget keeps for the way back to the usual boot.
  Stopwatch running_;
  Stopwatch since_saving_;
  double saving_seconds_ = 0;
  int losses_ = 0;
};

// Runs a whole campaign within this boot, closes it, and gives the number of failed trials. If it
// throws, the finished trials are saved, and the campaign stays open for `resume` unless it has
// nothing to lose. A plan that fills a budget is first sized by a probe.
std::size_t run_campaign(ResultWriter& folder, Plan& plan, Route& route, Ledger& ledger,
                         CampaignObserver& observer);

}  // namespace mitsuite
