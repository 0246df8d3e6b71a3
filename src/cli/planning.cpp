#include "cli/planning.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "campaign/work_identity.h"
#include "catalog/jobs.h"
#include "cli/console.h"
#include "cli/own_command.h"
#include "host/identity.h"
#include "host/locations.h"
#include "host/machine.h"
#include "model/likeness.h"
#include "model/text.h"
#include "protection/assessment.h"
#include "protection/configurations.h"
#include "protection/state.h"
#include "protection/switches.h"
#include "routes/route.h"
#include "runners/registry.h"
#include "visit/requirements.h"

namespace mitsuite {
namespace {

void refuse_options(const Arguments& arguments, std::initializer_list<const char*> options,
                    const std::string& why) {
  for (const char* option : options) {
    if (arguments.has(option)) throw InputError(fmt::format("{} {}", option, why));
  }
}

// Also names the elements of each profile that have no effect here.
void require_runners(const std::vector<Selection>& selections) {
  std::set<fs::path> seen;
  for (const auto& selection : selections) {
    const Profile& profile = selection.profile;
    if (!seen.insert(profile.folder).second) continue;
    for (const auto& note : profile.notes) tell("Note: " + note);
    try {
      runner_for({.profile = profile.name, .runner = profile.runner});
    } catch (const InputError& error) {
      throw InputError(profile.runner_place + (profile.runner_place.empty() ? "" : ": ") +
                       error.what());
    }
    if (profile.scripts.needs_root && ::geteuid() != 0)
      throw InputError(fmt::format("profile '{}' has <RequiresRoot>", profile.name));
  }
}

void plan_jobs(NamedPlan& named, const Arguments& arguments) {
  const Catalog catalog = Catalog::standard();
  std::vector<Selection> selections;
  std::vector<std::string> names;
  for (const auto& name : arguments.list("TARGET")) {
    const Target target = catalog.find(name);
    selections.insert(selections.end(), target.selections.begin(), target.selections.end());
    names.push_back(target.name);
  }
  const auto commands = own_command_jobs(arguments);
  if (!commands.empty()) names.emplace_back("command");
  if (names.empty())
    throw InputError(
        "name a suite or a profile to run, or a --command; `mitsuite list` shows them");
  named.name = arguments.text("--name", join(names, "+"));
  if (selections.empty()) {
    refuse_options(arguments, {"--set", "--only"},
                   "applies to suites and profiles, not to --command");
    if (arguments.seconds("--duration"))
      tell("Note: --duration does not change how long your command runs.");
  } else {
    const JobChoices choices{arguments.has("--quick"), arguments.seconds("--duration"),
                             arguments.list("--set"), arguments.text("--only")};
    named.plan.jobs = expand_jobs(selections, choices);
    require_runners(selections);
  }
  named.plan.jobs.insert(named.plan.jobs.end(), commands.begin(), commands.end());
}

void skip_jobs_without_tools(std::vector<Job>& jobs) {
  const auto all_missing = missing_among(tools_for(jobs));
  std::erase_if(jobs, [](const Job& job) {
    const auto missing = missing_among(tools_for({job}));
    if (!missing.empty())
      tell(fmt::format("Skipping {}: {} is not installed.", job.name,
                       missing.front().programs.front()));
    return !missing.empty();
  });
  if (jobs.empty()) throw InputError("no job is left; " + describe_missing(all_missing));
}

std::vector<Configuration> plan_configurations(const Arguments& arguments, Reach reach) {
  std::vector<Configuration> defined;
  std::vector<std::string> names = {"off", "default"};
  for (const auto& definition : arguments.list("--define")) {
    defined.push_back(define_configuration(definition, reach));
    if (std::ranges::count(names, defined.back().name) > 0)
      throw InputError(fmt::format("'{}' is defined twice", defined.back().name));
    names.push_back(defined.back().name);
  }
  if (arguments.has("--configs")) names = split_list(arguments.text("--configs"));
  if (names.empty()) throw InputError("--configs names no configuration");
  return choose_configurations(names, defined, reach);
}

void plan_one_visit(Plan& plan, const Arguments& arguments) {
  refuse_options(arguments,
                 {"--configs", "--define", "--each-mitigation", "--precision", "--budget"},
                 "needs a route that makes rounds, such as --via guest");
  if (arguments.count("--rounds", 1, 100'000).value_or(1) > 1) {
    throw InputError(
        "the current route makes one visit, since one boot is no replicate of itself; for rounds, "
        "use another --via");
  }
  plan.configurations = {{arguments.text("--as", assess(read_running_state()).configuration)}};
  require_label_part(plan.configurations.front().name, "configuration");
  plan.trials = arguments.has("--quick") ? 2 : 3;
}

void plan_rounds(Plan& plan, const Arguments& arguments) {
  const bool quick = arguments.has("--quick");
  refuse_options(arguments, {"--as"},
                 "names a boot of the current route; other routes take --configs");
  if (traits_of(plan.route).reach == Reach::runtime)
    refuse_options(arguments, {"--each-mitigation"}, "needs --via guest or --via reboot");
  plan.configurations = plan_configurations(
      arguments, traits_of(plan.route).reach == Reach::runtime ? Reach::runtime : Reach::boot);
  plan.each_mitigation = arguments.has("--each-mitigation");
  for (const char* name : {"off", "default"}) {
    if (plan.each_mitigation &&
        std::ranges::count(plan.configurations, name, &Configuration::name) == 0) {
      throw InputError("with --each-mitigation, --configs must hold off and default");
    }
  }
  plan.precision_percent = arguments.number("--precision", 0.01, 100).value_or(0);
  plan.budget_seconds = arguments.seconds("--budget").value_or(0);
  const bool staged = plan.precision_percent > 0;
  plan.rounds =
      arguments.count("--rounds", staged ? 2 : 1, 100'000).value_or(quick && !staged ? 2 : 6);
  plan.trials = quick ? 1 : 2;
}

GuestSettings plan_guest(const Arguments& arguments) {
  GuestSettings guest;
  if (arguments.has("--kernel")) guest.kernel = fs::absolute(arguments.text("--kernel"));
  if (arguments.has("--accel"))
    guest.accelerator =
        from_name<Accelerator>(arguments.choice("--accel", all_names<Accelerator>()));
  guest.cpu = arguments.text("--cpu");
  guest.cpus = arguments.count("--cpus", 1, 255).value_or(0);
  guest.memory_bytes = static_cast<std::uint64_t>(arguments.bytes("--memory").value_or(0));
  return guest;
}

}  // namespace

std::vector<Parameter> planning_parameters() {
  std::vector<Parameter> parameters = {
      {"TARGET", Parameter::optional_list, "",
       "A suite, a profile, or the path of either's folder"},
      {"--name", Parameter::value, "NAME",
       "The result to create or add to (default: the target's name)"},
      {"--machine", Parameter::value, "NAME", "What to call this machine (default: the host name)"},
      {"--via", Parameter::value, "ROUTE",
       "One of " + join(all_names<RouteKind>()) + " (default: current)"},
      {"--as", Parameter::value, "CONFIGURATION",
       "On the current route, the name for this boot; off and default are checked"},
      {"--configs", Parameter::value, "A,B",
       "The configurations; the first is the baseline (default: off,default)"},
      {"--define", Parameter::values, "NAME=SETTINGS",
       "A configuration of your own, as in 'lean=pti=off mds=off'"},
      {"--each-mitigation", Parameter::flag, "",
       "Default, off, and all on but one for each switch that is active"},
      {"--rounds", Parameter::value, "N", "Visits to each configuration (default: 6)"},
      {"--trials", Parameter::value, "N",
       "Trials of each job in a visit (default: 2; on the current route 3)"},
      {"--duration", Parameter::value, "SECONDS", "About how long one trial lasts"},
      {"--precision", Parameter::value, "PERCENT",
       "Add rounds for the tests whose interval is wider than this, either way"},
      {"--budget", Parameter::value, "TIME", "Start no round that would end past this time"},
      {"--explain", Parameter::flag, "", "Count system calls in an extra, untimed pass"},
      {"--loader", Parameter::value, "NAME",
       "For the reboot route: grub, systemd-boot or kexec (default: the one in use)"},
      {"--in-guest", Parameter::flag, "",
       "For the reboot route: measure in a guest with the host's configuration"},
      {"--timeout", Parameter::value, "TIME",
       "When a trial counts as hung (default: from the job's size)"},
      {"--quick", Parameter::flag, "",
       "A first look: small data, short trials, no warm-up, 2 rounds"},
      {"--set", Parameter::values, "PROFILE.OPTION=V,V", "Choose or sweep an option"},
      {"--only", Parameter::value, "TEXT", "Keep the jobs whose name has TEXT"},
      {"--kernel", Parameter::value, "PATH", "The guest's kernel"},
      {"--accel", Parameter::value, "kvm|tcg",
       "Run the guest on the real processor, or emulate one"},
      {"--cpu", Parameter::value, "MODEL", "The guest's processor, as QEMU names it"},
      {"--cpus", Parameter::value, "N", "The guest's cores"},
      {"--memory", Parameter::value, "SIZE", "The guest's memory"},
      {"--scratch", Parameter::value, "DIR",
       "Where workloads keep their data (default: TMPDIR, else /var/tmp)"},
      {"--skip-missing", Parameter::flag, "", "Leave out the jobs whose tools are not installed"},
  };
  std::ranges::copy(own_command_parameters(), std::back_inserter(parameters));
  return parameters;
}

NamedPlan plan_from(const Arguments& arguments) {
  NamedPlan named;
  Plan& plan = named.plan;
  plan.campaign = random_hex(6);
  plan.route = from_name<RouteKind>(arguments.choice("--via", all_names<RouteKind>())).value();
  plan_jobs(named, arguments);
  const bool quick = arguments.has("--quick");
  if (!traits_of(plan.route).reboots)
    refuse_options(arguments, {"--loader", "--in-guest"}, "is for --via reboot");
  if (arguments.has("--loader"))
    plan.loader = from_name<LoaderKind>(arguments.choice("--loader", all_names<LoaderKind>()));
  plan.in_guest = arguments.has("--in-guest");
  const bool in_guest = measures_in_guest(plan);
  plan.machine =
      arguments.text("--machine", host_name().substr(0, 56) + (in_guest ? "-guest" : ""));
  require_label_part(plan.machine, "machine");
  if (!traits_of(plan.route).makes_rounds) {
    plan_one_visit(plan, arguments);
  } else {
    plan_rounds(plan, arguments);
  }
  plan.explain = arguments.has("--explain");
  plan.uid = Account().uid;
  plan.gid = Account().gid;
  if (!in_guest)
    refuse_options(arguments, {"--kernel", "--accel", "--cpu", "--cpus", "--memory"},
                   "is for a guest; add --via guest");
  plan.guest = plan_guest(arguments);
  plan.trials = arguments.count("--trials", 1, 100'000).value_or(plan.trials);
  plan.warm_up = !quick;
  plan.timeout_seconds = arguments.seconds("--timeout").value_or(0);
  if (arguments.has("--scratch") && arguments.text("--scratch").empty())
    throw InputError("--scratch needs a folder");
  plan.scratch = fs::absolute(arguments.text("--scratch", default_scratch_parent()));
  if (arguments.has("--skip-missing")) skip_jobs_without_tools(plan.jobs);
  for (const auto& job : plan.jobs) plan.work.push_back(identify_work(job));
  return named;
}

void add_lone_switches(Plan& plan) {
  if (!plan.each_mitigation || !plan.default_state) return;
  const auto lone = all_on_but_one(*plan.default_state, architecture());
  if (lone.empty())
    throw InputError("--each-mitigation finds no protection here that can be switched off");
  for (const auto& configuration : lone) {
    if (std::ranges::count(plan.configurations, configuration.name, &Configuration::name) > 0) {
      throw InputError(fmt::format(
          "--each-mitigation needs the name '{}'; choose another for yours", configuration.name));
    }
    plan.configurations.push_back(configuration);
  }
}

void require_machine_fits(const Plan& plan) {
  if (const auto missing = missing_among(tools_for(plan.jobs)); !missing.empty()) {
    throw InputError(describe_missing(missing) + "\n--skip-missing runs the other jobs.");
  }
  if (const auto problems = shortages(resources_for(plan.jobs), plan.scratch); !problems.empty()) {
    throw InputError(join(problems, "\n"));
  }
}

}  // namespace mitsuite
