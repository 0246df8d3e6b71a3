#pragma once

#include "routes/route.h"
#include "store/result_folder.h"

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
};

struct CampaignEnd {
  Arrival arrival = Arrival::there;
  std::size_t failed_trials = 0;
};

// Does what is left of the folder's open campaign, then restores the machine and closes the
// campaign. If it throws, the machine is restored too and the finished trials are saved. The
// campaign then stays open for `resume`, unless it has nothing to lose.
CampaignEnd run_campaign(ResultFolder& folder, const Plan& plan, Route& route, Ledger& ledger,
                         CampaignObserver& observer);

}  // namespace mitsuite
