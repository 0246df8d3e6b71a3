#include "cli/run_options.h"

#include "cli/command_options.h"
#include "host/machine.h"

namespace mitsuite {
namespace {

constexpr Bounds repetitions{.least = 1, .most = 100'000};
constexpr const char* length_group = "How long";

// The options that follow stand under this heading in --help.
void start_group(CLI::App& app, const std::string& heading) {
  app.option_defaults()->group(heading);
}

void add_cpu_list(CLI::App& app, const OptionText& text, CpuList& field) {
  const auto check = [](const std::string& value) {
    return parse_cpu_list(value) ? "" : "it takes processors as in 0-3,8, not '" + value + "'";
  };
  add_value(app, text, [&field](const std::string& value) {
    field = parse_cpu_list(value).value();
  })->check(check);
}

void add_placement_options(CLI::App& app, RunOptions& options) {
  add_choice<Layout>(
      app,
      {"--layout", "one-core|whole-machine",
       "Put each server and its load on one core, which is far less noisy, or on all (default: "
       "one-core for pgbench, redis, nginx and apache, unless you size or pin the load)"},
      options.layout);
  add_count(app,
            {"--size-for", "CORES", "Make the load for this many cores (default: those there are)"},
            options.size_for, {.least = 1, .most = most_cores});
  add_cpu_list(app, {"--pin-server", "CPUS", "Keep servers on these processors, as in 0-7"},
               options.server_cpus);
  add_cpu_list(
      app, {"--pin-load", "CPUS", "Keep load generators on these (default for either: the rest)"},
      options.load_cpus);
}

void add_length_options(CLI::App& app, RunOptions& options) {
  add_flag(app, {"--quick", "", "A first look, with small data and short trials"}, options.quick);
  add_count(app, {"--rounds", "N", "How often each side is measured afresh (default: 6)"},
            options.rounds, repetitions);
  add_count(
      app,
      {"--trials", "N",
       "Timed runs of each workload on a side, in each round (default: 2; on the current route 3)"},
      options.trials, repetitions);
  add_seconds(app, {"--duration", "SECONDS", "About how long one trial lasts"},
              options.duration_seconds);
  add_seconds(app,
              {"--budget", "TIME",
               "End within this time. Alone, it chooses the rounds and trials that fill it"},
              options.budget_seconds);
  add_seconds(app,
              {"--timeout", "TIME",
               "When a trial, a start-up or a step of preparing counts as hung (default: from the "
               "job's size)"},
              options.timeout_seconds);
}

void add_order_options(CLI::App& app, RunOptions& options) {
  add_seconds_or_off(app,
                     {"--turn", "TIME|off",
                      "For how long one side runs while the others are paused (default: 20ms); "
                      "off measures one side after the other"},
                     options.turn_seconds, {.least = 0.001, .most = 1});
  add_count(app,
            {"--seed", "N", "Draws the order of the sides (default: random); 0 keeps their order"},
            options.seed, {.least = 0, .most = largest_seed});
}

void add_guest_options(CLI::App& app, RunOptions& options) {
  add_text(app, {"--kernel", "PATH", "The guest's kernel"}, options.kernel);
  add_choice<Accelerator>(
      app, {"--accel", "kvm|tcg", "Run the guest on the real processor, or emulate one"},
      options.accelerator);
  add_text(app, {"--cpu", "MODEL", "The guest's processor, as QEMU names it"}, options.cpu);
  const auto count_all = [](const std::string& value) {
    return value == "all" ? std::to_string(std::min(usable_cores(), most_guest_cpus)) : value;
  };
  add_count(app, {"--cpus", "N|all", "The guest's cores"}, options.cpus,
            {.least = 1, .most = most_guest_cpus})
      ->transform(count_all);
  add_mebibytes(app, {"--memory", "SIZE", "The guest's memory"}, options.memory_mebibytes);
}

}  // namespace

void add_job_options(CLI::App& app, RunOptions& options) {
  start_group(app, jobs_group);
  add_list(app,
           {"TARGET", "", "A suite, a profile, either's folder, or a service file (FILE.toml)"},
           options.targets);
  add_list(app, {"--set", "PROFILE.OPTION=V,V", "Choose or sweep an option"}, options.settings);
  add_list(app, {"--only", "TEXT", "Keep the jobs whose name has TEXT; repeat it, or give A,B"},
           options.only);
  add_list(app, {"--skip", "TEXT", "Leave out the jobs whose name has TEXT"}, options.skipped);
  add_flag(
      app,
      {"--skip-missing", "", "Leave out what cannot run here, as for lack of a tool or a display"},
      options.skip_missing);
  add_encoding_option(app, options.encoding);
}

void add_measuring_options(CLI::App& app, RunOptions& options) {
  start_group(app, length_group);
  add_length_options(app, options);
  start_group(app, own_command_group);
  add_command_options(app, options.command);
  start_group(app, "Guests");
  add_guest_options(app, options);
  start_group(app, "Order and processors");
  add_order_options(app, options);
  add_placement_options(app, options);
  start_group(app, "Other options");
  add_text(app, {"--machine", "NAME", "What to call this machine (default: the host name)"},
           options.machine);
  add_text(app,
           {"--scratch", "DIR", "Where workloads keep their data (default: TMPDIR, else /var/tmp)"},
           options.scratch);
}

void add_main_options(CLI::App& app, RunOptions& options) {
  start_group(app, main_group);
  add_choice<RouteKind>(
      app,
      {"--via", "ROUTE",
       "How the protections are switched: reboot (this machine reboots itself), guest (in virtual "
       "machines), runtime (without a boot), or current (the default: this boot alone)"},
      options.route);
  add_text(app, {"--name", "NAME", "The result to create or add to (default: the target's name)"},
           options.name);
}

void add_comparing_options(CLI::App& app, RunOptions& options) {
  start_group(app, "What to compare");
  add_text(app,
           {"--as", "CONFIGURATION",
            "On the current route, the name for this boot; off and default are checked"},
           options.name_of_this_boot);
  add_text(app,
           {"--configs", "A,B",
            "The configurations to compare; the first is the baseline (default: off,default). "
            "`list configurations` shows them, such as trusted-users and no-guests, which turn off "
            "attack vectors. A+B joins two"},
           options.configurations);
  add_list(
      app,
      {"--define", "NAME=SETTINGS", "A configuration of your own, as in 'lean=pti=off mds=off'"},
      options.definitions);
  add_flag(app,
           {"--each-setting", "",
            "Compare default with each weaker or stricter setting that differs on this machine"},
           options.each_setting);
  add_flag(app,
           {"--each-mitigation", "",
            "Also find what each protection costs, by turning off one at a time"},
           options.each_mitigation);
  add_list(app,
           {"--also-kernel", "KERNEL", "Measure each configuration on this kernel too, for `diff`"},
           options.further_kernels);
  add_percent(app,
              {"--precision", "PERCENT",
               "Add rounds for the tests whose interval is wider than this, either way"},
              options.precision_percent, {.least = 0.01, .most = 100})
      ->group(length_group);
  add_flag(app, {"--explain", "", "Count system calls in an extra trial, which is not timed"},
           options.explain);
  add_choice<LoaderKind>(
      app,
      {"--loader", "NAME",
       "For the reboot route: grub, systemd-boot or kexec (default: the one in use)"},
      options.loader);
  add_flag(app,
           {"--in-guest", "",
            "For a host of virtual machines, with --via reboot: run the workloads in a KVM guest, "
            "and give the host and the guest the same configuration"},
           options.in_guest);
}

}  // namespace mitsuite
