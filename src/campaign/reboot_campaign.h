#pragma once

#include "campaign/campaign.h"
#include "routes/reboot/next_action.h"
#include "routes/reboot/staging.h"
#include "routes/reboot/system.h"

namespace mitsuite {

// How far one process took a reboot campaign.
struct RebootOutcome {
  bool rebooting = false;  // The machine is going down, and the next boot takes over.
  fs::path result;         // Where the trials are, if this process closed the campaign.
  std::string trouble;     // Why it ends early, if it does.
};

// Drives a reboot campaign through one boot: it observes the machine, asks next_action what to do,
// stores the record, and does it. Any error ends the campaign in the usual boot. If this process
// dies or throws in a boot of the campaign, the unit's safety net reboots the machine.
class RebootCampaign {
 public:
  RebootCampaign(System& system, Staging& staging, Route& route, CampaignObserver& observer);

  // For `run`: checks, stages, prepares the data and makes the first reboot. If it throws before
  // that, nothing is left. `record` has the name, destination, owner and search path.
  RebootOutcome start(RebootRecord record, Plan plan, Ledger& ledger);

  // For the unit, and for `resume` where the unit is gone. If the campaign is damaged, or others
  // could have changed it, undoes its boot set-up and throws InputError.
  RebootOutcome go_on();

  // Ends the campaign whatever state it is in. Files that cannot be handed back are set aside.
  RebootOutcome abort();

 private:
  void set_up(Plan& plan, Ledger& ledger);
  RebootOutcome drive(const std::function<void()>& first = {});
  std::optional<RebootOutcome> step(const std::string& error);
  BootObservation observe(const std::string& error);
  void measure();
  void wait_for_maintenance();
  void boot_configuration(const PlannedBoot& boot);
  void reboot(RebootMethod method);
  RebootOutcome finish(const State& state);
  void tidy_up_after_visits();
  RebootOutcome hand_back_and_close(RebootRecord ended);
  void undo_without_record();
  void attempt(const std::string& what, const std::function<void()>& action);
  bool in_campaign_boot();

  System& system_;
  Staging& staging_;
  Route& route_;
  CampaignObserver& observer_;
  RebootRecord record_;
  std::optional<Descriptor> lock_;
  bool aborting_ = false;
};

}  // namespace mitsuite
