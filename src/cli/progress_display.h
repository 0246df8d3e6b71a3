#pragma once

#include "campaign/campaign.h"

namespace mitsuite {

// " 40%, 3 min left"
std::string progress_figures(const Progress& progress);

// On a terminal, one line with a bar that is redrawn at each step and never by a timer, which would
// disturb the trials. Elsewhere, a line for each trial.
class ProgressDisplay : public CampaignObserver {
 public:
  ProgressDisplay();
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay() override;

  void notice(const std::string& text) override;
  void progress(const Progress& progress) override;
  void trial_done(const Job& job, const Trial& trial, const Progress& progress) override;
  void round_done(int round, const Comparison& so_far) override;

 private:
  void erase_bar() const;

  bool draws_bar_;
};

}  // namespace mitsuite
