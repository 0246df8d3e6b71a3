#include <fmt/core.h>

#include "cli/console.h"
#include "cli/measuring.h"
#include "routes/reboot/reboot.h"

namespace mitsuite {
namespace {

Exit abort_reboot_campaign() {
  if (::geteuid() != 0) throw InputError("only root can end a campaign of the reboot route");
  stop_reboot_service();
  const Session session;
  const auto route = make_route("reboot");
  tell(
      "Ending the campaign. If this is one of its boots, the machine now reboots into its usual "
      "state.");
  if (route->restore("it was aborted") == Arrival::there) {
    ResultFolder folder = reboot_campaign_folder();
    route->close(folder);
  }
  return Exit::done;
}

Exit abort_campaign(const Arguments& arguments) {
  const std::string name = arguments.text("NAME");
  if (reboot_campaign_name() == name) return abort_reboot_campaign();
  ResultFolder folder = ResultFolder::existing(name);
  const Session session;
  const auto plan = folder.open_plan();
  if (!plan) {
    tell(fmt::format("Result '{}' has no open campaign.", name));
    return Exit::done;
  }
  make_route(plan->route)->restore("it was aborted");
  folder.close_campaign();
  tell(fmt::format("The campaign of '{}' has ended. Its finished trials are kept.", name));
  return Exit::done;
}

}  // namespace

CommandSpec abort_command() {
  return {"abort",
          "End a campaign and undo all that it set up",
          {{"NAME", Parameter::required, "", "The result"}},
          abort_campaign};
}

}  // namespace mitsuite
