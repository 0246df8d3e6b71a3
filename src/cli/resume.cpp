#include <fmt/core.h>

#include "campaign/work_identity.h"
#include "cli/console.h"
#include "cli/measuring.h"
#include "cli/planning.h"
#include "cli/reboot_commands.h"
#include "model/secrets.h"

namespace mitsuite {
namespace {

// The journal's copy of the plan has the variables' names alone.
void require_variables_are_set(const Plan& plan) {
  for (const auto& job : plan.jobs) {
    for (const auto& [name, value] : secrets_of(job)) {
      if (std::getenv(name.c_str()) != nullptr) continue;
      throw InputError(fmt::format(
          "the value of --env {} was lost with the plan; set that variable, and resume again",
          name));
    }
  }
}

Exit resume_campaign(const Arguments& arguments) {
  const bool as_json = wants_json(arguments);
  if (is_reboot_campaign(arguments.text("NAME"))) return resume_reboot_campaign();
  ResultFolder folder = ResultFolder::existing(arguments.text("NAME"));
  Session session;
  const auto plan = folder.open_plan();
  if (!plan && !folder.early_end().empty()) throw Failure(folder.early_end());
  if (!plan) {
    tell(fmt::format("Result '{}' has no open campaign; there is nothing left to do.",
                     arguments.text("NAME")));
    return Exit::done;
  }
  warn_of_damage(folder);
  if (folder.plan_is_damaged()) require_variables_are_set(*plan);
  require_same_work_as_planned(*plan, arguments.text("NAME"));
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
