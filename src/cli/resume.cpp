#include <fmt/format.h>

#include <algorithm>

#include "campaign/planning.h"
#include "campaign/work_identity.h"
#include "cli/console.h"
#include "cli/measuring.h"
#include "cli/more_rounds.h"
#include "cli/reboot_commands.h"
#include "store/recovery.h"
#include "text/text.h"

namespace mitsuite {
namespace {

struct ResumeArguments {
  std::string name;
  std::optional<int> rounds;
  bool yes = false;
  Format format = Format::table;
};

Exit add_rounds(const ResumeArguments& arguments, int rounds) {
  const ResultFolder folder = ResultFolder::existing(arguments.name);
  const auto finished = folder.last_plan();
  if (!finished || !can_be_repeated(*finished)) {
    throw InputError(
        fmt::format("result '{}' keeps no plan to repeat; only a finished run with --via guest or "
                    "--via runtime "
                    "leaves one. To add rounds, repeat its `mitsuite run` command with --name {}",
                    arguments.name, shell_quote(arguments.name)));
  }
  if (!finished->lost_variables.empty()) {
    throw InputError(
        fmt::format("the value of --env {} is never stored; set that variable, and resume again",
                    finished->lost_variables.front()));
  }
  Plan plan = plan_more_rounds(*finished, rounds);
  std::ranges::copy(jobs_that_gave_up_turns(*finished, folder.load()),
                    std::back_inserter(plan.turns.unfit_jobs));
  return launch_campaign(folder, plan, {.confirmed = arguments.yes, .format = arguments.format});
}

Exit resume_campaign(const ResumeArguments& arguments) {
  if (arguments.rounds) {
    if (is_reboot_campaign(arguments.name) ||
        ResultFolder::existing(arguments.name).has_open_campaign())
      throw InputError("that result has an unfinished run; resume it without --rounds first");
    return add_rounds(arguments, *arguments.rounds);
  }
  if (is_reboot_campaign(arguments.name)) return resume_reboot_campaign();
  const ResultFolder existing = ResultFolder::existing(arguments.name);
  Session session;
  ResultWriter folder(existing);
  auto plan = folder.open_plan();
  if (!plan && !folder.early_end().empty()) throw Failure(folder.early_end());
  if (!plan) {
    print_message(fmt::format("Result '{}' has no unfinished run; there is nothing left to do.{}",
                              arguments.name,
                              folder.keeps_a_plan() ? " --rounds N adds rounds." : ""));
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
  return measure_and_report(folder, *plan, *route, session, {.format = arguments.format});
}

Action declare_resume(CLI::App& parser) {
  const auto arguments = std::make_shared<ResumeArguments>();
  add_text(parser, {"NAME", "", "The result"}, arguments->name)->required();
  add_count(parser, {"--rounds", "N", "Add N rounds to a finished result, with its stored plan"},
            arguments->rounds, {.least = 1, .most = 100'000});
  add_flag(parser, {"--yes", "", "Do not ask for confirmation"}, arguments->yes);
  add_format_option(parser, arguments->format);
  return [arguments] { return resume_campaign(*arguments); };
}

}  // namespace

CommandSpec resume_command() {
  return {"resume", "Go on with an interrupted run, or add rounds", declare_resume};
}

}  // namespace mitsuite
