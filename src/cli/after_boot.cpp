#include "cli/console.h"
#include "cli/measuring.h"
#include "host/locations.h"
#include "host/waiting.h"
#include "routes/reboot/reboot.h"
#include "routes/reboot/staging.h"

namespace mitsuite {
namespace {

void end_campaign(Route& route, const std::string& trouble) {
  if (reboot_campaign_name().empty() || route.restore(trouble) == Arrival::after_reboot) return;
  ResultFolder folder = reboot_campaign_folder();
  route.close(folder);
  tell("The machine is back in its usual boot. The result is in " + folder.path().string());
}

Exit go_on_after_boot(const Arguments& /*arguments*/) {
  if (::geteuid() != 0 || !fs::exists(staging_folder))
    throw InputError("no reboot campaign is open, or this is not root");
  ::setenv("MITSUITE_HOME", staging_folder, 1);
  const auto route = make_route("reboot");
  bool trusted = false;
  try {
    const bool goes_on = arrive_after_boot();
    trusted = true;
    if (!goes_on) {
      sweep_up(ledger_folder());
      end_campaign(*route, "");
      return Exit::done;
    }
    Session session;
    ResultFolder folder = reboot_campaign_folder();
    return measure_and_report(folder, folder.open_plan().value(), *route, session, false);
  } catch (const InputError& error) {
    if (trusted) end_campaign(*route, error.what());
    throw;
  } catch (const std::exception& error) {
    const HoldInterrupts tidying;
    end_campaign(*route, error.what());
    throw;
  }
}

}  // namespace

// What mitsuite-resume.service runs.
CommandSpec after_boot_command() { return {"after-boot", "", {}, go_on_after_boot}; }

}  // namespace mitsuite
