#pragma once

#include "campaign/progress.h"
#include "campaign/schedule.h"
#include "campaign/work_watch.h"
#include "routes/route.h"
#include "store/result_folder.h"

namespace mitsuite {

// A scratch folder for prepare_data, which goes when the ledger does.
fs::path make_data_folder(const Plan& plan, Ledger& ledger);

// Prepares the data of every job in `folder`, once for all jobs that share it. No visit may be
// open.
PreparedData prepare_data(const Plan& plan, const fs::path& folder, Ledger& ledger,
                          CampaignObserver& observer);

// Steps live visits through what is left of a result's open campaign, and records their trials.
class Campaign {
 public:
  // `seconds_before` is time that the campaign took since its last trial, such as a reboot.
  Campaign(ResultFolder& folder, const Plan& plan, Route& route, Ledger& ledger,
           CampaignObserver& observer, PreparedData prepared, double seconds_before = 0);

  std::optional<PendingVisit> next_visit() const;

  // Opens the visit, runs its trials and closes it. If the visit is lost, the job that was under
  // way fails, and next_visit() gives the rest; the third loss is thrown.
  void run_visit(const PendingVisit& pending);

  // Runs each --teardown that a killed process left undone. run_visit does so too.
  void run_owed_teardowns();

  std::size_t failed_trials() const;
  // Whether planned rounds were left out for want of time.
  bool budget_is_spent() const;

 private:
  VisitRequest request_for(const PendingVisit& pending) const;
  void record_visit(const Visit& visit);
  void run_job(LiveVisit& live, const PendingJob& job);
  void fail_the_rest(const Visit& visit, const PendingJob& job, std::size_t done,
                     const std::string& reason);
  void warn_of_changed_work(const Trial& trial);
  void take(const Event& event);
  void record_trial(Trial trial);
  void save_if_cheap();

  ResultFolder& folder_;
  const Plan& plan_;
  Route& route_;
  Ledger& ledger_;
  CampaignObserver& observer_;
  PreparedData prepared_;
  Journal journal_;
  Result known_;  // The result's visits, without its tests.
  TextMap tool_versions_;
  std::vector<WorkIdentity> work_;            // For each job, as its latest trials knew it.
  std::map<std::size_t, WorkWatch> watches_;  // By job, for its latest visit.
  ProgressMeter meter_;
  double clock_at_start_;
  Stopwatch running_;
  Stopwatch since_saving_;
  double saving_seconds_ = 0;
  int losses_ = 0;
};

// Runs a whole campaign within this boot, closes it, and gives the number of failed trials. If it
// throws, the finished trials are saved, and the campaign stays open for `resume` unless it has
// nothing to lose.
std::size_t run_campaign(ResultFolder& folder, const Plan& plan, Route& route, Ledger& ledger,
                         CampaignObserver& observer);

}  // namespace mitsuite
