#include <fmt/core.h>

#include "campaign/planning.h"
#include "campaign/work_identity.h"
#include "cli/console.h"
#include "cli/measuring.h"
#include "cli/reboot_commands.h"

namespace mitsuite {
namespace {

struct ResumeArguments {
  std::string name;
  Format format = Format::table;
};

Exit resume_campaign(const ResumeArguments& arguments) {
  if (is_reboot_campaign(arguments.name)) return resume_reboot_campaign();
  ResultFolder folder = ResultFolder::existing(arguments.name);
  Session session;
  const auto plan = folder.open_plan();
  if (!plan && !folder.early_end().empty()) throw Failure(folder.early_end());
  if (!plan) {
    print_message(fmt::format("Result '{}' has no open campaign; there is nothing left to do.",
                              arguments.name));
    return Exit::done;
  }
  warn_of_damage(folder);
  if (!plan->lost_variables.empty()) {
    throw InputError(fmt::format(
        "the value of --env {} was lost with the plan; set that variable, and resume again",
        plan->lost_variables.front()));
  }
  require_same_work_as_journal(*plan, folder.journal(*plan).trials, arguments.name);
  const auto route = make_route(plan->route);
  require_machine_fits(*plan);
  route->check(*plan);
  return measure_and_report(folder, *plan, *route, session, arguments.format);
}

Action declare_resume(CLI::App& parser) {
  const auto arguments = std::make_shared<ResumeArguments>();
  add_text(parser, {"NAME", "", "The result"}, arguments->name)->required();
  add_format_option(parser, arguments->format);
  return [arguments] { return resume_campaign(*arguments); };
}

}  // namespace

CommandSpec resume_command() {
  return {"resume", "Go on with an interrupted campaign", declare_resume};
}

}  // namespace mitsuite
