#include "cli/reboot_commands.h"

#include <fmt/core.h>

#include "campaign/reboot_campaign.h"
#include "cli/console.h"
#include "cli/progress_display.h"
#include "model/text.h"
#include "routes/reboot/reboot.h"
#include "routes/reboot/staging.h"

namespace mitsuite {

Exit start_reboot_campaign(const ResultFolder& result, Plan plan, Session& session) {
  open_reboot_campaign(result, plan);
  ProgressDisplay display;
  if (advance_reboot_campaign(session.ledger(), display)) {
    tell(fmt::format("Rebooting. The campaign goes on by itself; `mitsuite abort {}` ends it.",
                     shell_quote(result.path().filename().string())));
  }
  return Exit::done;
}

bool is_reboot_campaign(const std::string& name) { return reboot_campaign_name() == name; }

Exit resume_reboot_campaign() {
  if (!resume_unit_is_installed()) {
    throw Failure(
        fmt::format("that campaign was stopped, and `journalctl -u mitsuite-resume` says why. "
                    "Look at {}, then remove it",
                    staging_folder));
  }
  throw InputError(
      "that campaign goes on by itself after each boot; `journalctl -u mitsuite-resume` shows "
      "how far it is");
}

Exit abort_reboot_campaign() {
  if (::geteuid() != 0) throw InputError("only root can end a campaign of the reboot route");
  stop_reboot_service();
  const Session session;
  tell(
      "Ending the campaign. If this is one of its boots, the machine now reboots into its usual "
      "state.");
  end_reboot_campaign("it was aborted");
  return Exit::done;
}

}  // namespace mitsuite
