#include "campaign/load_planning.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <ranges>
#include <set>

#include "protection/command_line.h"
#include "protection/state.h"
#include "routes/route.h"
#include "runners/registry.h"
#include "text/text.h"

namespace mitsuite {
namespace {

CpuList cpus_except(const CpuList& all, const CpuList& taken) {
  CpuList rest;
  std::ranges::set_difference(all, taken, std::back_inserter(rest));
  return rest;
}

void require_present(const char* flag, const CpuList& wanted, const CpuList& cpus) {
  const CpuList absent = cpus_except(wanted, cpus);
  if (absent.empty()) return;
  throw InputError(fmt::format("{} names {}, but the jobs can run only on {}", flag,
                               cpu_list_text(absent), cpu_list_text(cpus)));
}

// Pinning changes the work, so it makes another test.
void pin(Job& job, const Placement& placement) {
  job.placement = placement;
  job.name += " (pinned)";
  job.arguments += fmt::format(" pin-server={} pin-load={}", cpu_list_text(placement.server_cpus),
                               cpu_list_text(placement.load_cpus));
}

// Whether it takes processors away, or switches a protection between sibling threads.
bool concerns_sibling_threads(const std::string& parameter) {
  return asks_for_nosmt(parameter) || contains(parameter, "no_cross_thread") ||
         std::ranges::any_of(std::array{"smt=", "l1tf=full", "stibp=", "spectre_v2_user="},
                             [&](const char* start) { return parameter.starts_with(start); });
}

// A profile that has this layout by itself is on one core already.
void move_to_one_core(std::vector<Job>& jobs) {
  for (Job& job : jobs) {
    const Needs needs = runner_for(job).needs(job);
    if (!needs.can_be_pinned || !job.checks.empty()) continue;
    if (needs.runs_alone) {
      throw InputError(
          fmt::format("{}: --layout one-core needs a server and a load that mitsuite starts "
                      "itself, on this machine and outside containers",
                      job.name));
    }
    job.move_to_one_core();
  }
  if (std::ranges::none_of(jobs, &Placement::is_on_one_core, &Job::placement))
    throw InputError("--layout one-core is for jobs with a server and a load generator");
}

}  // namespace

CpuList cpus_for_jobs(const RunOptions& options, const CpuList& host_cpus) {
  if (!traits_of(options.route).boots_guests && !options.in_guest) return host_cpus;
  const int whole_machine = std::min(static_cast<int>(host_cpus.size()), most_guest_cpus);
  CpuList cpus(options.cpus.value_or(whole_machine));
  std::iota(cpus.begin(), cpus.end(), 0);
  return cpus;
}

Placement plan_placement(const RunOptions& options, const CpuList& cpus) {
  Placement placement{.cores = options.size_for.value_or(
                          options.stored_load_cores.value_or(static_cast<int>(cpus.size()))),
                      .server_cpus = options.server_cpus,
                      .load_cpus = options.load_cpus};
  if (options.server_cpus.empty() && options.load_cpus.empty()) return placement;
  require_present("--pin-server", options.server_cpus, cpus);
  require_present("--pin-load", options.load_cpus, cpus);
  if (options.server_cpus.empty()) placement.server_cpus = cpus_except(cpus, options.load_cpus);
  if (options.load_cpus.empty()) placement.load_cpus = cpus_except(cpus, options.server_cpus);
  if (placement.server_cpus.empty() || placement.load_cpus.empty()) {
    throw InputError("the server and the load generator each need a processor of their own");
  }
  if (cpus_except(placement.server_cpus, placement.load_cpus) != placement.server_cpus) {
    throw InputError("--pin-server and --pin-load must not share a processor");
  }
  return placement;
}

bool differ_in_sibling_threads(const std::vector<Configuration>& configurations) {
  std::set<std::set<std::string>> kinds;
  for (const Configuration& configuration : configurations) {
    std::set<std::string> parameters;
    std::ranges::copy_if(configuration.parameters, std::inserter(parameters, parameters.end()),
                         concerns_sibling_threads);
    kinds.insert(parameters);
  }
  return kinds.size() > 1;
}

std::optional<Layout> plan_layout(const RunOptions& options,
                                  const std::vector<Configuration>& configurations,
                                  const Notify& notify) {
  const bool is_pinned = !options.server_cpus.empty() || !options.load_cpus.empty();
  const bool needs_siblings = differ_in_sibling_threads(configurations);
  if (options.layout == Layout::one_core) {
    if (is_pinned) throw InputError("--layout one-core cannot go with --pin-server or --pin-load");
    if (needs_siblings)
      notify(
          "Note: these sides differ between sibling threads, and one core cannot show what that "
          "costs.");
  }
  if (!options.layout && options.each_setting && !traits_of(options.route).boots_guests &&
      smt_is_on(read_running_state())) {
    notify(
        "Note: the stricter settings act between the threads of a core, so the servers run on the "
        "whole machine. --layout one-core leaves those settings out, and gives narrower "
        "intervals.");
    return Layout::whole_machine;
  }
  if (!options.layout && (is_pinned || options.size_for || needs_siblings))
    return Layout::whole_machine;
  return options.layout;
}

int cores_for_sizing(const Placement& placement) {
  if (!placement.is_pinned()) return placement.cores;
  return static_cast<int>(placement.server_cpus.size() + placement.load_cpus.size());
}

void place_jobs(Plan& plan, const RunOptions& options, const Placement& placement,
                const CpuList& cpus) {
  if (options.layout == Layout::one_core) move_to_one_core(plan.jobs);
  const auto follows_cores = [](const Job& job) { return !job.sized_options.empty(); };
  if (measures_in_guest(plan) && plan.guest.cpus == 0) {
    const bool has_usual_size = !options.size_for && !placement.is_pinned() &&
                                std::ranges::none_of(plan.jobs, follows_cores);
    if (has_usual_size) return;  // The route chooses a small guest, and sizes the jobs for that.
    plan.guest.cpus = static_cast<int>(cpus.size());
  }
  bool pinned_any = false;
  for (auto& job : plan.jobs) {
    job.placement.cores = placement.cores;
    if (!placement.is_pinned() || !runner_for(job).needs(job).can_be_pinned) continue;
    pin(job, placement);
    pinned_any = true;
  }
  if (placement.is_pinned() && !pinned_any) {
    throw InputError("--pin-server and --pin-load are for jobs with a server and a load generator");
  }
}

std::optional<int> stored_load_cores(const Result& result, const std::string& machine) {
  for (const auto& visit : result.visits | std::views::reverse) {
    const auto cores = to_integer(visit.fact(fact::load_cores));
    const bool is_plausible = cores && *cores >= 1 && *cores <= most_cores;
    if (visit.machine == machine && is_plausible) return static_cast<int>(*cores);
  }
  return std::nullopt;
}

bool changes_stored_layout(const Plan& plan, const Result& stored) {
  return std::ranges::any_of(plan.jobs, [&](const Job& job) {
    const auto has = [&](Layout layout) {
      return std::ranges::any_of(stored.tests, [&](const Test& test) {
        return test.profile == job.profile && test.layout == layout;
      });
    };
    return job.placement.is_on_one_core() && has(Layout::whole_machine) && !has(Layout::one_core);
  });
}

TextMap load_facts(const std::vector<Job>& jobs) {
  TextMap facts;
  for (const auto& job : jobs) {
    if (job.placement.cores > 0) facts[fact::load_cores] = std::to_string(job.placement.cores);
    for (const auto& id : job.sized_options) facts[job.profile + "." + id] = job.option(id);
  }
  return facts;
}

}  // namespace mitsuite
