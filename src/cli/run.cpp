#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "campaign/added_configurations.h"
#include "campaign/budget.h"
#include "campaign/load_planning.h"
#include "campaign/pacing.h"
#include "campaign/planning.h"
#include "cli/console.h"
#include "cli/measuring.h"
#include "cli/plan_report.h"
#include "cli/real_number.h"
#include "cli/run_options.h"
#include "host/identity.h"
#include "protection/state.h"
#include "routes/guest/guest.h"
#include "routes/reboot/caps.h"
#include "store/result_writer.h"
#include "text/text.h"

namespace mitsuite {
namespace {

struct RunArguments {
  RunOptions options;
  bool dry_run = false;
  bool yes = false;
  Format format = Format::table;
};

std::string arguments_as_given(const CLI::App& parser,
                               const std::function<bool(const GivenOption&)>& is_wanted) {
  std::vector<std::string> words;
  for (const auto& given : options_as_given(parser)) {
    if (!is_wanted(given)) continue;
    if (given.option->nonpositional()) words.push_back(given.name);
    if (!is_flag(*given.option)) words.push_back(shell_quote(given.value));
  }
  return join(words, " ");
}

// The same run for the other side of a reboot by hand.
std::string repeat_command(const CLI::App& parser) {
  const std::set<std::string> for_this_run_alone = {"--as", "--dry-run", "--yes", "--format"};
  return "mitsuite run " + arguments_as_given(parser, [&](const GivenOption& given) {
           return !for_this_run_alone.contains(given.name);
         });
}

// The same work, for a result of its own: a budget's short trials are other tests.
std::string advice_for(const RunOptions& options, const CLI::App& parser, const Plan& tried,
                       const std::string& name) {
  const std::string work = arguments_as_given(parser, [](const GivenOption& given) {
    return given.option->get_group() == jobs_group ||
           given.option->get_group() == own_command_group || given.name == "--configs" ||
           given.name == "--define" || given.name == "--each-mitigation" ||
           given.name == "--each-setting";
  });
  const RunOptions budgeted{.targets = options.targets,
                            .settings = options.settings,
                            .only = options.only,
                            .skipped = options.skipped,
                            .skip_missing = options.skip_missing,
                            .encoding = options.encoding,
                            .command = options.command,
                            .route = RouteKind::reboot,
                            .budget_seconds = 1};
  const Plan plan = plan_campaign(budgeted, [](const std::string& /*said_already*/) {}).plan;
  const bool is_taken = !options.name && ResultFolder::named(name).exists();
  return real_number_advice(work + (is_taken ? " --name " + shell_quote(name + "-real") : ""),
                            plan.jobs, /*guests_run_natively=*/false,
                            std::max<std::size_t>(2, tried.configurations.size()));
}

// A side that is booted by hand may have fewer cores, as under nosmt. It still gets the same load.
NamedPlan plan_with_the_stored_load(RunOptions options) {
  NamedPlan named = plan_campaign(options, print_message);
  const Result stored = ResultFolder::named(named.name).load();
  if (!options.layout && changes_stored_layout(named.plan, stored)) {
    print_message(
        "Note: this result has these servers on the whole machine, and they now run on one core, "
        "as new tests. "
        "To add to the earlier tests, give --layout whole-machine.");
  }
  if (options.size_for || measures_in_guest(named.plan)) return named;
  const auto cores = stored_load_cores(stored, named.plan.machine);
  if (!cores || cores == named.plan.jobs.front().placement.cores) return named;
  print_message(fmt::format("Note: the load is sized for {}, as in the result's earlier runs.",
                            counted(*cores, "core")));
  options.stored_load_cores = cores;
  return plan_campaign(options, [](const std::string& /*said_already*/) {});
}

// Full-length rounds of every setting would take most of a day.
bool chooses_own_budget(const RunOptions& given) {
  return given.each_setting && !given.budget_seconds && !given.quick && !given.gives_a_length();
}

// What depends on the machine, once the route has looked at it.
void complete_plan(Plan& plan, const RunOptions& given) {
  add_configurations_for_machine(plan, print_message);
  if (chooses_own_budget(given)) plan.budget_seconds = ample_budget_seconds(plan);
  if (fills_budget(plan)) fit_to_budget(plan);
  for (const auto& note : pacing_notes(plan)) print_message(note);
}

Exit print_dry_run(NamedPlan named, const RunArguments& arguments) {
  DryRun run{.named = std::move(named)};
  Plan& plan = run.named.plan;
  const auto route = make_route(plan.route);
  const auto note_obstacle = [&](const std::function<void()>& check) {
    try {
      check();
    } catch (const Unavailable& obstacle) {
      run.obstacles.emplace_back(obstacle.what());
    }
  };
  note_obstacle([&] { require_machine_fits(plan); });
  note_obstacle([&] { route->check(plan); });
  // A route that boots guests tries one here.
  if (run.obstacles.empty() || !measures_in_guest(plan)) {
    note_obstacle([&] { route->probe(plan, print_message); });
  } else if (plan.in_guest) {
    note_obstacle([&] { require_kvm_for(plan); });
  }
  if (plan.needs_default_state() && !plan.default_state) {
    print_message("No guest can boot yet, so this plan has the switches of this machine.");
    plan.default_state = read_running_state();
  }
  note_obstacle([&] { complete_plan(plan, arguments.options); });
  run.risks = route->risks(plan);
  if (traits_of(plan.route).reboots) run.risks.push_back(safety_caps_text(plan));
  print_data(arguments.format == Format::json ? dry_run_json(run) : dry_run_table(run));
  return Exit::done;
}

Exit plan_and_run(const RunArguments& arguments, const CLI::App& parser,
                  std::optional<std::string>& name) {
  RunOptions options = arguments.options;
  // How long is known only once the settings are.
  if (chooses_own_budget(options)) options.budget_seconds = 1;
  NamedPlan named = plan_with_the_stored_load(options);
  name = named.name;
  Plan& plan = named.plan;
  plan.repeat_command = repeat_command(parser);
  // This machine shows its own switches now; a guest's are known only once it has booted.
  if (plan.needs_default_state() && !traits_of(plan.route).boots_guests)
    plan.default_state = read_running_state();
  if (arguments.dry_run) return print_dry_run(std::move(named), arguments);

  const auto advice = [&] { return advice_for(options, parser, plan, named.name); };
  try {
    return launch_campaign(ResultFolder::named(named.name), plan,
                           {.confirmed = arguments.yes,
                            .format = arguments.format,
                            .complete = [&] { complete_plan(plan, arguments.options); },
                            .real_number_advice = advice});
  } catch (const NoKvm& error) {
    throw Unavailable(fmt::format("{}.\n{}", error.what(), advice()));
  }
}

// So that `history` does not take last night's figures for tonight's.
void note_refusal(const std::string& name, const std::string& reason) {
  try {
    const ResultFolder folder = ResultFolder::named(name);
    if (!folder.exists() || folder.has_open_campaign()) return;
    ResultWriter(folder).set_refusal(fmt::format("The run of {} was refused or broke off: {}",
                                                 timestamp_now(), before(reason, "\n")));
  } catch (const std::runtime_error& error) {
    print_message(fmt::format("The result could not be marked: {}", error.what()));
  }
}

Exit run_targets(const RunArguments& arguments, const CLI::App& parser) {
  std::optional<std::string> name = arguments.options.name;
  try {
    return plan_and_run(arguments, parser, name);
  } catch (const std::runtime_error& error) {
    // Someone at a terminal has seen the error.
    if (name && !arguments.dry_run && ::isatty(STDERR_FILENO) == 0)
      note_refusal(*name, error.what());
    throw;
  }
}

Action declare_run(CLI::App& parser) {
  const auto arguments = std::make_shared<RunArguments>();
  add_main_options(parser, arguments->options);
  add_job_options(parser, arguments->options);
  add_comparing_options(parser, arguments->options);
  add_measuring_options(parser, arguments->options);
  add_flag(parser,
           {"--dry-run", "", "Print the plan, and what would stop it here; measure nothing"},
           arguments->dry_run);
  add_flag(parser, {"--yes", "", "Do not ask for confirmation"}, arguments->yes);
  add_format_option(parser, arguments->format);
  for (const char* name : {"--budget", "--quick", "--dry-run"})
    parser.get_option(name)->group(main_group);
  parser.footer(R"(Examples:
  sudo mitsuite run server-suite --via reboot --budget 20m   # the real number
  mitsuite run server-suite --via guest --quick              # a first look
  sudo mitsuite run pgbench --via reboot --each-setting      # each setting
  mitsuite run orders.toml --via guest                       # your own service)");
  return [arguments, &parser] { return run_targets(*arguments, parser); };
}

}  // namespace

CommandSpec run_command() {
  return {"run", "Measure suites, profiles or your own service", declare_run};
}

}  // namespace mitsuite
