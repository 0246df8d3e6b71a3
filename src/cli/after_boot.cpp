#include "campaign/reboot_campaign.h"
#include "cli/console.h"
#include "cli/measuring.h"
#include "cli/progress_display.h"
#include "routes/reboot/reboot.h"
#include "routes/reboot/staging.h"

namespace mitsuite {
namespace {

Exit go_on_after_boot(const Arguments& /*arguments*/) {
  if (::geteuid() != 0 || !fs::exists(staging_folder))
    throw InputError("no reboot campaign is open, or this is not root");
  ::setenv("MITSUITE_HOME", staging_folder, 1);
  const bool goes_on = arrive_after_boot();
  try {
    Session session;
    ProgressDisplay display;
    const bool reboots =
        goes_on ? advance_reboot_campaign(session.ledger(), display) : end_reboot_campaign("");
    tell(reboots ? "Rebooting." : "The machine is back in its usual boot.");
  } catch (const std::exception& error) {
    end_reboot_campaign(error.what());
    throw;
  }
  return Exit::done;
}

}  // namespace

// What mitsuite-resume.service runs.
CommandSpec after_boot_command() { return {"after-boot", "", {}, go_on_after_boot}; }

}  // namespace mitsuite
