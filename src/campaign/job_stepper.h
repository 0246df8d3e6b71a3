#pragma once

#include <functional>

#include "campaign/pacing.h"
#include "campaign/turn_check.h"
#include "campaign/turns.h"
#include "campaign/work_watch.h"

namespace mitsuite {

// One side's share of a job.
struct JobSide {
  LiveVisit* visit = nullptr;
  std::vector<int> trial_numbers;  // Those that are still to be recorded.
  double usual_seconds = 0;        // Of its earlier trials; 0 if it had none.
};

// Takes one job from its start to its stop on sides that are alive together, or on one alone. The
// visits are paused before and after.
class JobStepper {
 public:
  struct Settings {
    std::size_t job_index = 0;
    PreparedJob prepared;
    int round = 0;
    int trials = 0;           // The number of its last trial in this visit.
    double turn_seconds = 0;  // With 0, whole trials alternate.
    WorkIdentity known_work;  // As the job's earlier trials knew it.
    std::string result_name;
  };

  // What the stepper tells its campaign.
  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void record_trial(Trial trial) = 0;
    virtual void give_up_turns(std::size_t job, const std::string& reason) = 0;
    // What the budget has left; nothing if there is none. If that is less than `needed`, the
    // campaign ends, and this gives 0 from then on.
    virtual std::optional<double> seconds_left(double needed) = 0;
  };

  // `check` goes on from one visit to the next.
  JobStepper(const Plan& plan, Settings settings, std::vector<JobSide> sides, TurnCheck& check,
             Listener& listener);

  // Each throws VisitLost. run() is every trial and then stop().
  void run();
  void run_trial(int number);
  void stop();

  // For each trial that a visit reports meanwhile. It is recorded once it is known to be
  // undisturbed.
  void take(const Trial& trial) { reported_.push_back(trial); }

  const std::vector<JobSide>& sides() const { return sides_; }

 private:
  using Sides = std::vector<JobSide*>;

  Sides sides_that_lack(int number);
  bool has_time_for(const Sides& sides);
  void carry_out(const Sides& sides, const Order& order);
  void rest(LiveVisit& visit) const;
  void prepare(const Sides& sides, int number);
  void run_whole(JobSide& side, const Order& order, TrialWatch& watch);
  void run_whole_trials(const Sides& sides);
  bool run_unpaused(const Sides& sides, TrialWatch& watch);
  void try_turns(const Sides& sides, int number);
  void run_in_turns(const Sides& sides, TrialWatch& watch);
  std::optional<std::string> objection_to_reported();
  void give_up_turns(const std::string& reason);
  const std::string& configuration_of(const Trial& trial) const;
  void record_reported(const TrialWatch& watch, const std::string& disturbance);

  const Plan& plan_;
  Settings settings_;
  const Job& job_;
  Needs needs_;
  std::vector<JobSide> sides_;
  TurnCheck& check_;
  Listener& listener_;
  WorkWatch work_;
  std::mt19937 random_;
  bool has_run_unpaused_ = false;  // Since the job last started on any side.
  std::vector<Trial> reported_;
};

}  // namespace mitsuite
