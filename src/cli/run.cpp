#include <fmt/core.h>

#include <algorithm>

#include "campaign/schedule.h"
#include "campaign/work_identity.h"
#include "cli/console.h"
#include "cli/measuring.h"
#include "cli/planning.h"
#include "cli/reboot_commands.h"
#include "model/text.h"
#include "protection/state.h"
#include "report/json_writer.h"
#include "report/page.h"

namespace mitsuite {
namespace {

std::vector<std::string> configuration_names(const Plan& plan) {
  std::vector<std::string> names(plan.configurations.size());
  std::ranges::transform(plan.configurations, names.begin(), &Configuration::name);
  return names;
}

std::string plan_sentence(const Plan& plan) {
  const bool guessed = std::ranges::count(plan.jobs, 0.0, &Job::expected_seconds) > 0;
  const std::string time = describe_seconds(estimated_seconds(plan));
  return fmt::format(
      "{}, {} each{}, in {} {} via {}: {}.", counted(plan.jobs.size(), "job"),
      counted(plan.trials, "trial"), plan.warm_up ? " after a warm-up" : "",
      plan.rounds == 0 ? "one visit to" : counted(plan.rounds, "round") + " of",
      join(configuration_names(plan)), name_of(plan.route),
      (guessed ? fmt::format("about {} if your own workload takes a second", time)
               : "about " + time) +
          (plan.precision_percent > 0 ? ", and then more rounds where they are needed" : ""));
}

void print_plan(const NamedPlan& named, bool as_json) {
  const Plan& plan = named.plan;
  if (as_json) {
    print_data(json_document([&](JsonWriter& json) {
      json.field("name", named.name)
          .field("machine", plan.machine)
          .field("route", name_of(plan.route));
      json.field("configurations", configuration_names(plan))
          .field("rounds", std::max(1, plan.rounds));
      json.field("trials", plan.trials)
          .field("warm_up", plan.warm_up)
          .field("estimated_seconds", estimated_seconds(plan));
      json.objects("jobs", plan.jobs, [&](const Job& job) {
        json.field("profile", job.profile).field("name", job.name).field("options", job.options);
      });
    }));
    return;
  }
  Table jobs{"ll", {"job", "options"}};
  for (const auto& job : plan.jobs) jobs.lines.push_back({{job.name, job.arguments}});
  print_data(
      as_terminal_text({Heading{fmt::format("Result '{}', machine '{}'", named.name, plan.machine)},
                        jobs, Paragraph{plan_sentence(plan)}}));
}

// The same run for the other side of a reboot by hand.
std::string repeat_command(const Arguments& arguments) {
  std::string command = "mitsuite run";
  for (const auto& parameter : planning_parameters()) {
    for (const auto& value : arguments.list(parameter.name)) {
      if (parameter.name == "--as") continue;
      if (parameter.name.starts_with('-')) command += " " + parameter.name;
      if (parameter.kind != Parameter::flag) command += " " + shell_quote(value);
    }
  }
  return command;
}

void require_no_open_campaign(const ResultFolder& folder, const std::string& name) {
  if (!folder.has_open_campaign()) return;
  throw InputError(fmt::format(
      "result '{0}' has an open campaign: go on with `mitsuite resume {1}`, or end it with "
      "`mitsuite abort {1}`",
      name, shell_quote(name)));
}

Exit run_targets(const Arguments& arguments) {
  const bool as_json = wants_json(arguments);
  NamedPlan named = plan_from(arguments);
  Plan& plan = named.plan;
  plan.repeat_command = repeat_command(arguments);
  ResultFolder folder = ResultFolder::named(named.name);
  const auto route = make_route(plan.route);
  require_machine_fits(plan);
  route->check(plan);
  if (traits_of(plan.route).reboots && plan.each_mitigation)
    plan.default_state = read_running_state();
  const bool switches_known = plan.default_state.has_value();
  add_lone_switches(plan);
  const auto risks = route->risks(plan);
  for (const auto& risk : risks) tell(risk);
  if (arguments.has("--dry-run")) {
    if (plan.each_mitigation && !switches_known)
      tell("A first boot of the guest will show which switches to add to this plan.");
    print_plan(named, as_json);
    return Exit::done;
  }
  if (!risks.empty() && !arguments.has("--yes") && !confirm("Go ahead?"))
    throw InputError("nothing was changed");
  Session session;
  require_no_open_campaign(folder, named.name);
  // This also refuses a damaged result, before anything is added to it.
  require_same_work_as_stored(plan, folder.load(), tell);
  route->resolve_defaults(plan, session.ledger(), tell);
  if (!switches_known) add_lone_switches(plan);
  tell(plan_sentence(plan));
  if (traits_of(plan.route).reboots) return start_reboot_campaign(folder, plan, session);
  folder.open_campaign(plan);
  return measure_and_report(folder, plan, *route, session, as_json);
}

}  // namespace

CommandSpec run_command() {
  auto parameters = planning_parameters();
  parameters.insert(
      parameters.end(),
      {{"--dry-run", Parameter::flag, "", "Print the jobs and a time estimate, and run nothing"},
       {"--yes", Parameter::flag, "", "Do not ask for confirmation"},
       format_parameter()});
  return {"run", "Measure suites or profiles", parameters, run_targets};
}

}  // namespace mitsuite
