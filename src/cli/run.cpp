#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "campaign/load_planning.h"
#include "campaign/pacing.h"
#include "campaign/planning.h"
#include "campaign/schedule.h"
#include "campaign/time_estimate.h"
#include "cli/console.h"
#include "cli/measuring.h"
#include "cli/reboot_commands.h"
#include "cli/run_options.h"
#include "protection/state.h"
#include "report/json_writer.h"
#include "report/page.h"
#include "text/text.h"

namespace mitsuite {
namespace {

struct RunArguments {
  RunOptions options;
  bool dry_run = false;
  bool yes = false;
  Format format = Format::table;
};

std::vector<std::string> configuration_names(const Plan& plan) {
  std::vector<std::string> names(plan.configurations.size());
  std::ranges::transform(plan.configurations, names.begin(), &Configuration::name);
  return names;
}

std::string plan_sentence(const Plan& plan) {
  std::string time = "about " + describe_seconds(estimated_seconds(plan));
  const bool length_unknown = std::ranges::count(plan.jobs, 0.0, &Job::expected_seconds) > 0;
  if (length_unknown) time += " if your own workload takes a second";
  if (length_unknown && std::ranges::count(plan.jobs, "phoronix", &Job::runner) > 0)
    time += " (a trial of a Phoronix profile often takes minutes)";
  if (plan.precision_percent > 0) time += ", and then more rounds where they are needed";
  const std::string visits =
      plan.rounds == 0 ? "one visit to" : counted(plan.rounds, "round") + " of";
  const double turn = turn_seconds_in_use(plan);
  const std::string turns = turn > 0 ? fmt::format(", in turns of {:g} ms", 1000 * turn) : "";
  return fmt::format("{}, {} each{}, in {} {} via {}{}: {}.", counted(plan.jobs.size(), "job"),
                     counted(plan.trials, "trial"), plan.warm_up ? " after a warm-up" : "", visits,
                     join(configuration_names(plan)), name_of(plan.route), turns, time);
}

std::string plan_json(const NamedPlan& named) {
  const Plan& plan = named.plan;
  return json_document([&](JsonWriter& json) {
    json.field("name", named.name);
    json.field("machine", plan.machine);
    json.field("route", name_of(plan.route));
    json.field("configurations", configuration_names(plan));
    json.field("rounds", std::max(1, plan.rounds));
    json.field("trials", plan.trials);
    json.field("warm_up", plan.warm_up);
    json.field("turn_seconds", turn_seconds_in_use(plan));
    json.field("emulated", plan.guest.emulated());
    json.field("load_cores", plan.jobs.front().placement.cores);
    json.field("estimated_seconds", estimated_seconds(plan));
    json.objects("jobs", plan.jobs, [&](const Job& job) {
      json.field("profile", job.profile).field("name", job.name).field("options", job.options);
    });
  });
}

// With the numbers that "auto" stands for.
std::string sized_arguments(const Job& job) {
  std::string text = job.arguments;
  for (const auto& id : job.sized_options) {
    text = replace_all(text, id + "=" + automatic_size, id + "=" + job.option(id));
  }
  return text;
}

std::string plan_table(const NamedPlan& named) {
  Table jobs{"ll", {"job", "options"}};
  for (const auto& job : named.plan.jobs) jobs.lines.push_back({{job.name, sized_arguments(job)}});
  const Heading heading{fmt::format("Result '{}', machine '{}'", named.name, named.plan.machine)};
  return as_terminal_text({heading, jobs, Paragraph{plan_sentence(named.plan)}},
                          terminal_of(STDOUT_FILENO));
}

// The same run for the other side of a reboot by hand.
std::string repeat_command(const CLI::App& parser) {
  const std::set<std::string> for_this_run_alone = {"--as", "--dry-run", "--yes", "--format"};
  std::string command = "mitsuite run";
  for (const auto& [option, name, value] : options_as_given(parser)) {
    if (for_this_run_alone.contains(name)) continue;
    if (option->nonpositional()) command += " " + name;
    if (!is_flag(*option)) command += " " + shell_quote(value);
  }
  return command;
}

// A side that is booted by hand may have fewer cores, as under nosmt. It still gets the same load.
NamedPlan plan_with_the_stored_load(RunOptions options) {
  NamedPlan named = plan_campaign(options, print_message);
  if (options.size_for || measures_in_guest(named.plan)) return named;
  options.size_for = stored_load_cores(ResultFolder::named(named.name).load(), named.plan.machine);
  if (!options.size_for || options.size_for == named.plan.jobs.front().placement.cores)
    return named;
  print_message(fmt::format("Note: the load is sized for {}, as in the result's earlier visits.",
                            counted(*options.size_for, "core")));
  return plan_campaign(options, [](const std::string& /*said_already*/) {});
}

Exit run_targets(const RunArguments& arguments, const CLI::App& parser) {
  NamedPlan named = plan_with_the_stored_load(arguments.options);
  Plan& plan = named.plan;
  plan.repeat_command = repeat_command(parser);
  const ResultFolder folder = ResultFolder::named(named.name);
  const auto route = make_route(plan.route);
  const RouteTraits traits = traits_of(plan.route);
  require_machine_fits(plan);
  route->check(plan);

  // This machine shows its own switches now; a guest's are known only once it has booted.
  const bool switches_come_later = plan.each_mitigation && traits.boots_guests;
  if (plan.each_mitigation && !switches_come_later) {
    plan.default_state = read_running_state();
    add_lone_switches(plan);
  }
  const auto risks = route->risks(plan);
  for (const auto& risk : risks) print_message(risk);
  if (arguments.dry_run) {
    route->probe(plan, print_message);
    for (const auto& note : pacing_notes(plan)) print_message(note);
    if (switches_come_later) {
      print_message("A first boot of the guest will show which switches to add to this plan.");
    }
    print_data(arguments.format == Format::json ? plan_json(named) : plan_table(named));
    return Exit::done;
  }
  if (!risks.empty() && !arguments.yes) require_confirmation("Go ahead?", "nothing was changed");

  Session session;
  require_result_takes(folder, plan);
  route->resolve_defaults(plan, session.ledger(), print_message);
  if (switches_come_later) add_lone_switches(plan);
  for (const auto& note : pacing_notes(plan)) print_message(note);
  print_message(plan_sentence(plan));
  if (traits.reboots) return start_reboot_campaign(folder, plan, session);
  ResultWriter writer(folder);
  require_no_open_campaign(writer);
  writer.open_campaign(plan);
  return measure_and_report(writer, plan, *route, session, arguments.format);
}

Action declare_run(CLI::App& parser) {
  const auto arguments = std::make_shared<RunArguments>();
  add_job_options(parser, arguments->options);
  add_comparing_options(parser, arguments->options);
  add_measuring_options(parser, arguments->options);
  add_flag(parser, {"--dry-run", "", "Print the jobs and a time estimate, and measure nothing"},
           arguments->dry_run);
  add_flag(parser, {"--yes", "", "Do not ask for confirmation"}, arguments->yes);
  add_format_option(parser, arguments->format);
  parser.footer(R"(Examples:
  A first look, in a virtual machine:
    mitsuite run server-suite --via guest --quick
  Two services, on this machine itself, which reboots several times:
    sudo mitsuite run server-suite --only redis,nginx --via reboot
  Which protection is the expensive one:
    mitsuite run redis --via guest --each-mitigation
  A command of your own:
    mitsuite run --command 'make -j4 -B' --via guest --name build)");
  return [arguments, &parser] { return run_targets(*arguments, parser); };
}

}  // namespace

CommandSpec run_command() {
  return {"run", "Measure suites, profiles or your own service", declare_run};
}

}  // namespace mitsuite
