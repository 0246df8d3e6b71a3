#pragma once

#include "analysis/comparison.h"
#include "campaign/schedule.h"
#include "host/waiting.h"

namespace mitsuite {

struct Progress {
  std::string visit;  // "round 2 of 6, off"
  std::string step;
  double share_done = 0;
  double seconds_left = 0;
};

// Is told what a campaign does.
class CampaignObserver {
 public:
  virtual ~CampaignObserver() = default;
  virtual void notice(const std::string& text) = 0;
  virtual void progress(const Progress& progress) = 0;
  virtual void trial_done(const Job& job, const Trial& trial, const Progress& progress) = 0;
  virtual void round_done(int round, const Comparison& so_far) = 0;
  // From now on, `follow` finds this reboot campaign.
  virtual void can_be_followed() {}
};

// Works out how far a campaign is. The plan and the journal outlive it.
class ProgressMeter {
 public:
  // `estimated_seconds` is for the whole campaign; 0 if unknown.
  ProgressMeter(const Plan& plan, const Journal& journal, double estimated_seconds);

  void enter(int round);
  Progress at(const std::string& configuration, const std::string& step) const;

 private:
  double seconds_left(double share) const;

  const Plan& plan_;
  const Journal& journal_;
  std::vector<int> rounds_;  // For each job.
  double estimated_seconds_;
  std::string round_;  // "round 2 of 6, "
};

}  // namespace mitsuite
