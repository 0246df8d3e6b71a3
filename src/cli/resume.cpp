#include <fmt/core.h>

#include "cli/console.h"
#include "cli/measuring.h"
#include "cli/planning.h"
#include "routes/reboot/reboot.h"
#include "routes/reboot/staging.h"

namespace mitsuite {
namespace {

Exit resume_campaign(const Arguments& arguments) {
  const bool as_json = wants_json(arguments);
  if (reboot_campaign_name() == arguments.text("NAME")) {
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
  ResultFolder folder = ResultFolder::existing(arguments.text("NAME"));
  Session session;
  const auto plan = folder.open_plan();
  if (!plan && !folder.early_end().empty()) throw Failure(folder.early_end());
  if (!plan) {
    tell(fmt::format("Result '{}' has no open campaign; there is nothing left to do.",
                     arguments.text("NAME")));
    return Exit::done;
  }
  const auto route = make_route(plan->route);
  require_machine_fits(*plan);
  route->check(*plan);
  return measure_and_report(folder, *plan, *route, session, as_json);
}

}  // namespace

CommandSpec resume_command() {
  return {"resume",
          "Go on with an interrupted campaign",
          {{"NAME", Parameter::required, "", "The result"}, format_parameter()},
          resume_campaign};
}

}  // namespace mitsuite
