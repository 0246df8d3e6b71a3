#include "campaign/reboot_campaign.h"

#include "host/machine.h"
#include "routes/reboot/reboot.h"

namespace mitsuite {

bool end_reboot_campaign(const std::string& trouble) {
  if (reboot_campaign_name().empty()) return false;
  const HoldInterrupts tidying;
  if (restore_usual_boot(trouble) == Arrival::after_reboot) return true;
  close_reboot_campaign();
  return false;
}

bool advance_reboot_campaign(Ledger& ledger, CampaignObserver& observer) {
  try {
    ResultFolder folder = reboot_campaign_folder();
    const Plan plan = folder.open_plan().value();
    const auto route = make_route(plan.route);
    bool boot_used = false;
    while (const auto pending = next_visit(plan, folder.journal(plan))) {
      const Configuration& configuration = plan.configurations[pending->configuration];
      if (enter_boot(configuration, pending->round, boot_used) == Arrival::after_reboot)
        return true;
      boot_used = true;
      PreparedData prepared = prepare_data(plan, make_data_folder(plan, ledger), ledger, observer);
      Campaign(folder, plan, *route, ledger, observer, std::move(prepared), uptime_seconds())
          .run_visit(*pending);
    }
  } catch (const std::exception& error) {
    end_reboot_campaign(error.what());
    throw;
  }
  return end_reboot_campaign("");
}

}  // namespace mitsuite
