#include "campaign/planning.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <set>

#include "campaign/command_jobs.h"
#include "campaign/load_planning.h"
#include "campaign/service_checks.h"
#include "campaign/work_identity.h"
#include "catalog/jobs.h"
#include "host/identity.h"
#include "host/locations.h"
#include "host/machine.h"
#include "host/programs.h"
#include "pooling/likeness.h"
#include "protection/assessment.h"
#include "protection/configurations.h"
#include "protection/state.h"
#include "routes/route.h"
#include "runners/registry.h"
#include "text/text.h"
#include "visit/requirements.h"

namespace mitsuite {
namespace {

struct Flag {
  const char* name;
  bool given;
};

void refuse(std::initializer_list<Flag> flags, const std::string& why) {
  for (const auto& flag : flags) {
    if (flag.given) throw InputError(fmt::format("{} {}", flag.name, why));
  }
}

void refuse_what_the_route_lacks(const RunOptions& options) {
  const RouteTraits route = traits_of(options.route);
  const Flag each_mitigation{"--each-mitigation", options.each_mitigation};
  const Flag each_setting{"--each-setting", options.each_setting};
  if (!route.reboots) {
    refuse({{"--loader", options.loader.has_value()}, {"--in-guest", options.in_guest}},
           "is for --via reboot");
  }
  if (route.makes_rounds) {
    refuse({{"--as", options.name_of_this_boot.has_value()}},
           "names a boot of the current route; other routes take --configs");
  } else {
    refuse({{"--configs", options.configurations.has_value()},
            {"--define", !options.definitions.empty()},
            each_mitigation,
            each_setting,
            {"--precision", options.precision_percent.has_value()},
            {"--seed", options.seed.has_value()},
            {"--budget", options.budget_seconds.has_value()}},
           "needs a route that makes rounds, such as --via guest");
  }
  if (!route.offers_turns) {
    refuse({{"--turn", options.turn_seconds > 0}},
           "needs sides that are alive together: --via guest or --via runtime");
  }
  const Flag also_kernel{"--also-kernel", !options.further_kernels.empty()};
  if (route.reach == Reach::runtime || !route.makes_rounds) {
    refuse({each_mitigation, also_kernel}, "needs --via guest or --via reboot");
  }
  if (options.each_mitigation) refuse({also_kernel}, "cannot go with --each-mitigation");
  if (options.each_setting) refuse({also_kernel, each_mitigation}, "cannot go with --each-setting");
  if (!route.boots_guests && !options.in_guest) {
    refuse({{"--kernel", options.kernel.has_value()},
            {"--accel", options.accelerator.has_value()},
            {"--cpu", options.cpu.has_value()},
            {"--cpus", options.cpus.has_value()},
            {"--memory", options.memory_mebibytes.has_value()}},
           "is for a guest; add --via guest");
  }
}

void require_runners(const std::vector<Selection>& selections, const std::vector<Job>& jobs) {
  for (const auto& selection : selections) {
    const Profile& profile = selection.profile;
    if (std::ranges::count(jobs, profile.folder.string(), &Job::folder) == 0) continue;
    try {
      runner_for({.profile = profile.name, .runner = profile.runner});
    } catch (const InputError& error) {
      if (profile.runner_place.empty()) throw;
      throw InputError(profile.runner_place + ": " + error.what());
    }
  }
}

void mark_those_that_lack_root(std::vector<Selection>& selections) {
  for (auto& selection : selections) {
    if (!selection.profile.scripts.needs_root || ::geteuid() == 0) continue;
    selection.problem = std::make_exception_ptr(
        Unavailable(fmt::format("profile '{}' has <RequiresRoot>", selection.profile.name)));
  }
}

// No RPM distribution has wrk.
void use_ab_where_wrk_is_missing(std::vector<Selection>& selections) {
  for (auto& selection : selections) {
    const auto& options = selection.profile.options;
    const auto client = std::ranges::find(options, "client", &Option::id);
    const bool would_use_wrk = client != options.end() && !selection.chosen.contains(client->id) &&
                               client->is_default({.value = "wrk"});
    if (would_use_wrk && !find_program("wrk") && find_program("ab"))
      selection.chosen[client->id] = {client->choose("ab")};
  }
}

// What the processors are like for the jobs.
struct JobRoom {
  int cores = 1;
  std::optional<Layout> layout;
};

std::vector<Job> profile_jobs(const std::vector<Selection>& selections, const RunOptions& options,
                              const JobRoom& room, const Notify& notify) {
  if (selections.empty()) {
    refuse({{"--set", !options.settings.empty()},
            {"--only", !options.only.empty()},
            {"--skip", !options.skipped.empty()}},
           "applies to suites and profiles, not to --command");
    if (options.duration_seconds) {
      notify("Note: --duration does not change how long your command runs.");
    }
    return {};
  }
  auto jobs = expand_jobs(selections,
                          {.quick = options.quick,
                           .duration = options.duration_seconds,
                           .short_trials = options.leaves_lengths_to_budget(),
                           .settings = options.settings,
                           .only = options.only,
                           .skipped = options.skipped,
                           .cores = room.cores,
                           .layout = room.layout,
                           .checks_layout = options.leaves_lengths_to_budget() && room.cores > 1,
                           .skip_missing = options.skip_missing,
                           .encoding = options.encoding,
                           .notify = notify});
  require_runners(selections, jobs);
  std::set<std::string> notes;
  for (auto& job : jobs) {
    for (const auto& note : runner_for(job).notes(job)) notes.insert(note);
    if (job.service) job.environment = service_environment(*job.service, options.command.variables);
  }
  for (const auto& note : notes) notify("Note: " + note);
  return jobs;
}

std::vector<Job> jobs_whose_tools_are_installed(const std::vector<Job>& jobs,
                                                const Notify& notify) {
  std::vector<Job> kept;
  for (const auto& job : jobs) {
    const auto missing = missing_among(tools_for({job}));
    if (missing.empty()) {
      kept.push_back(job);
    } else {
      notify(fmt::format("Skipping {}: {} is not installed.", job.name,
                         missing.front().programs.front()));
    }
  }
  if (kept.empty()) {
    throw InputError("no job is left; " + describe_missing(missing_among(tools_for(jobs))));
  }
  return kept;
}

// Sets the jobs, and the result's name, which by default lists the targets.
NamedPlan plan_jobs(const RunOptions& options, const JobRoom& room, const Notify& notify) {
  const Catalog catalog = Catalog::standard(options.encoding);
  std::vector<Selection> selections;
  std::vector<std::string> names;
  for (const auto& name : options.targets) {
    const Target target = catalog.find_with_problems(name);
    selections.insert(selections.end(), target.selections.begin(), target.selections.end());
    names.push_back(target.name);
  }
  if (!options.command.lines.empty()) names.emplace_back("command");
  if (names.empty()) {
    throw InputError(
        "name a suite, a profile or a service file to run, or a --command; `mitsuite list` shows "
        "them");
  }
  mark_those_that_lack_root(selections);
  use_ab_where_wrk_is_missing(selections);
  std::vector<Job> jobs = profile_jobs(selections, options, room, notify);
  for (const auto& job : command_jobs(options.command, notify)) jobs.push_back(job);
  if (std::ranges::none_of(jobs, [](const Job& job) { return job.service.has_value(); })) {
    refuse({{"--env", !options.command.variables.empty()}}, "needs --command or a service file");
  }
  // Reboots need the user's consent to the plan, which then covers what a suite goes without.
  const bool is_asked_anyway = traits_of(options.route).reboots && options.command.lines.empty() &&
                               std::ranges::all_of(selections, &Selection::is_of_a_suite);
  if (options.skip_missing || is_asked_anyway) jobs = jobs_whose_tools_are_installed(jobs, notify);
  for (const auto& note : profile_notes(selections, jobs)) notify("Note: " + note);
  NamedPlan named{.name = options.name.value_or(join(names, "+")), .plan = {.jobs = jobs}};
  for (const auto& job : jobs) named.plan.work.push_back(identify_work(job));
  return named;
}

std::vector<Configuration> plan_configurations(const RunOptions& options) {
  const Reach reach = traits_of(options.route).reach;
  std::vector<Configuration> defined;
  std::vector<std::string> names = {"default"};
  if (!options.each_setting) names.insert(names.begin(), "off");
  for (const auto& definition : options.definitions) {
    const Configuration configuration = define_configuration(definition, reach);
    if (std::ranges::count(names, configuration.name) > 0) {
      throw InputError(fmt::format("'{}' is defined twice", configuration.name));
    }
    names.push_back(configuration.name);
    defined.push_back(configuration);
  }
  if (options.configurations) names = split_list(*options.configurations);
  if (names.empty()) throw InputError("--configs names no configuration");
  const bool has_both_ends =
      std::ranges::count(names, "off") > 0 && std::ranges::count(names, "default") > 0;
  if (options.each_mitigation && !has_both_ends) {
    throw InputError("with --each-mitigation, --configs must hold off and default");
  }
  if (options.each_setting) {
    std::erase(names, "default");
    names.insert(names.begin(), "default");
  }
  return with_further_kernels(choose_configurations(names, defined, reach),
                              options.further_kernels);
}

void plan_one_visit(Plan& plan, const RunOptions& options) {
  if (options.rounds.value_or(1) > 1) {
    throw InputError(
        "--via current measures this boot once, and each round needs a fresh boot; for rounds, use "
        "another --via");
  }
  const std::string earned = assess(read_running_state()).configuration;
  plan.configurations = {{.name = options.name_of_this_boot.value_or(earned)}};
  require_label_part(plan.configurations.front().name, "configuration");
  plan.trials = options.trials.value_or(options.quick ? 2 : 3);
}

std::uint32_t draw_seed() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint32_t>(1, largest_seed)(device);
}

int usual_rounds(const Plan& plan, const RunOptions& options) {
  if (!options.quick || options.precision_percent) return default_rounds;
  // An interval is 9 times the spread from two rounds, and 1.6 times from four. Without turns the
  // spread is too large for that to help.
  return plan.turns.seconds > 0 ? 4 : 2;
}

void plan_rounds(Plan& plan, const RunOptions& options) {
  plan.each_mitigation = options.each_mitigation;
  plan.each_setting = options.each_setting;
  plan.precision_percent = options.precision_percent.value_or(0);
  plan.budget_seconds = options.budget_seconds.value_or(0);
  // Longer turns cancel less noise. Shorter ones gain little, and the switching lowers the scores.
  const double usual_turn_seconds = traits_of(plan.route).offers_turns ? 0.02 : 0;
  plan.turns = {.seconds = options.turn_seconds.value_or(usual_turn_seconds),
                .asked_for = options.turn_seconds > 0};
  plan.seed = options.seed ? *options.seed : draw_seed();
  plan.rounds = options.rounds.value_or(usual_rounds(plan, options));
  if (options.precision_percent && plan.rounds < 2) {
    throw InputError("--precision needs 2 or more --rounds, from whose spread it plans the rest");
  }
  plan.trials = options.trials.value_or(options.quick ? 1 : 2);
  // fit_to_budget decides them, once the route has looked at the machine.
  if (options.leaves_lengths_to_budget()) plan.first_round_trials.assign(plan.jobs.size(), 1);
}

GuestSettings plan_guest(const RunOptions& options) {
  if (options.kernel == "") throw InputError("--kernel needs a file");
  constexpr double bytes_in_mebibyte = 1U << 20U;
  return {.kernel = options.kernel ? fs::absolute(*options.kernel).string() : "",
          .accelerator = options.accelerator,
          .cpu = options.cpu.value_or(""),
          .cpus = options.cpus.value_or(0),
          .memory_bytes =
              static_cast<std::uint64_t>(options.memory_mebibytes.value_or(0) * bytes_in_mebibyte)};
}

std::string default_machine_name(const Plan& plan) {
  constexpr std::size_t room_before_suffix = 56;
  return host_name().substr(0, room_before_suffix) + (measures_in_guest(plan) ? "-guest" : "");
}

}  // namespace

NamedPlan plan_campaign(const RunOptions& options, const Notify& notify) {
  return plan_campaign_on(usable_cpus(), options, notify);
}

NamedPlan plan_campaign_on(const CpuList& host_cpus, const RunOptions& options,
                           const Notify& notify) {
  const CpuList cpus = cpus_for_jobs(options, host_cpus);
  const Placement placement = plan_placement(options, cpus);
  const auto configurations = traits_of(options.route).makes_rounds ? plan_configurations(options)
                                                                    : std::vector<Configuration>();
  NamedPlan named = plan_jobs(options,
                              {.cores = cores_for_sizing(placement),
                               .layout = plan_layout(options, configurations, notify)},
                              notify);
  refuse_what_the_route_lacks(options);
  Plan& plan = named.plan;
  plan.configurations = configurations;
  plan.campaign = random_hex(6);
  plan.route = options.route;
  plan.loader = options.loader;
  plan.in_guest = options.in_guest;
  plan.guest = plan_guest(options);
  plan.host_is_emulated = processor_is_emulated();
  place_jobs(plan, options, placement, cpus);
  plan.machine = options.machine.value_or(default_machine_name(plan));
  require_label_part(plan.machine, "machine");
  if (traits_of(plan.route).makes_rounds) {
    plan_rounds(plan, options);
  } else {
    plan_one_visit(plan, options);
  }
  require_route_reaches_services(plan);
  plan.explain = options.explain;
  plan.quick = options.quick;
  plan.timeout_seconds = options.timeout_seconds.value_or(0);
  plan.uid = Account().uid;
  plan.gid = Account().gid;
  if (options.scratch == "") throw InputError("--scratch needs a folder");
  plan.scratch = fs::absolute(options.scratch.value_or(default_scratch_parent()));
  return named;
}

Plan plan_calibration(RunOptions options, const Notify& notify) {
  // Rounds within this boot are what the runtime route makes when it has nothing to switch.
  if (!traits_of(options.route).makes_rounds) options.route = RouteKind::runtime;
  options.rounds = options.rounds.value_or(default_rounds);
  if (options.rounds < 2) throw InputError("calibrate needs 2 or more --rounds");
  Plan plan = plan_campaign(options, notify).plan;
  plan.configurations = {{.name = "first"}, {.name = "second"}};
  return plan;
}

Plan plan_more_rounds(Plan finished, int rounds) {
  Plan plan = std::move(finished);
  plan.campaign = random_hex(6);
  plan.rounds = rounds;
  plan.precision_percent = 0;
  // Each job then gets the trials of the middle one in the budget's first round.
  if (auto trials = std::exchange(plan.first_round_trials, {}); !trials.empty()) {
    std::ranges::sort(trials);
    plan.trials = trials[trials.size() / 2];
  }
  plan.budget_seconds = 0;
  if (plan.seed != 0) plan.seed = draw_seed();
  plan.uid = Account().uid;
  plan.gid = Account().gid;
  plan.work.clear();
  for (const auto& job : plan.jobs) plan.work.push_back(identify_work(job));
  return plan;
}

void require_machine_fits(const Plan& plan) {
  const auto missing = missing_among(tools_for(plan.jobs));
  if (!missing.empty()) {
    throw Unavailable(describe_missing(missing) + "\n--skip-missing runs the other jobs.");
  }
  const auto problems = shortages(resources_for(plan.jobs), plan.scratch);
  if (!problems.empty()) throw Unavailable(join(problems, "\n"));
  // On the other routes a visit waits for them, and costs nothing if they never come.
  if (traits_of(plan.route).reboots) require_existing_servers(plan);
}

}  // namespace mitsuite
