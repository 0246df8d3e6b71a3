#include "cli/measuring.h"

#include <fmt/format.h>

#include <algorithm>

#include "campaign/work_identity.h"
#include "cli/console.h"
#include "cli/more_rounds.h"
#include "cli/output.h"
#include "cli/plan_report.h"
#include "cli/progress_display.h"
#include "cli/reboot_commands.h"
#include "host/locations.h"
#include "host/machine.h"
#include "host/waiting.h"
#include "merge/merge.h"
#include "report/report.h"
#include "store/annotations.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::string next_step(const Result& result, const Plan& plan, const std::string& name,
                      const LaunchOptions& options) {
  const std::string& own = plan.configurations.front().name;
  const auto other = std::ranges::find_if(result.visits, [&](const Visit& visit) {
    return visit.machine == plan.machine && visit.configuration != own;
  });
  if (other != result.visits.end()) {
    return fmt::format("Next: mitsuite compare {} --baseline {}", shell_quote(name),
                       shell_quote(other->configuration));
  }
  if (traits_of(plan.route).makes_rounds)
    return fmt::format(
        "Next: name two or more --configs to compare them; or repeat this run, and see `mitsuite "
        "history {}`.",
        shell_quote(name));
  if (own == "off")
    return fmt::format("Next: reboot without mitigations=off, then run\n  {}", plan.repeat_command);
  return "That is one side only. " + options.real_number_advice();
}

void report_campaign(const ResultFolder& folder, const Plan& plan, const LaunchOptions& options) {
  const bool has_sides = plan.configurations.size() > 1;
  const bool advice_follows = plan.guest.emulated();
  print_message("Saved in " + folder.path().string());
  const bool has_compared = print_answer(
      folder,
      {.baseline = has_sides ? plan.configurations.front().name : "", .machine = plan.machine},
      options.format, advice_follows ? 5 : 1);
  if (has_compared && advice_follows)
    print_message("\nThose figures are an emulator's. " + options.real_number_advice());
  if (has_compared || has_sides) return;
  // Nobody should be sent into an unprotected boot for work that does not run.
  const Result result = folder.load();
  const auto has_a_value = [](const Score& row) { return row.value.has_value(); };
  if (std::ranges::any_of(list_scores(result, plan.machine).rows, has_a_value))
    print_message("\n" + next_step(result, plan, folder.path().filename(), options));
}

}  // namespace

Session::Session() : ledger_(ledger_folder()) {
  catch_interrupts();
  std::error_code disk_is_full;
  fs::create_directories(ledger_folder(), disk_is_full);
  const std::size_t killed_runs = sweep_up(ledger_folder(), print_message);
  if (killed_runs > 0) print_message("Cleared away what a killed run had left.");
}

void require_no_open_campaign(const ResultFolder& folder) {
  const std::string name = folder.path().filename();
  if (folder.has_open_campaign() || is_reboot_campaign(name)) {
    throw InputError(fmt::format(
        "result '{0}' has an unfinished run: go on with `mitsuite resume {1}`, or end it with "
        "`mitsuite abort {1}`",
        name, shell_quote(name)));
  }
}

void require_result_takes(const ResultFolder& folder, const Plan& plan) {
  require_no_open_campaign(folder);
  require_same_work_as_stored(plan, folder.load(), print_message);
}

void warn_of_damage(const ResultFolder& folder) {
  std::vector<std::string> warnings;
  folder.load(warnings);
  for (const auto& warning : warnings) print_message("Warning: " + warning);
}

bool print_answer(const ResultFolder& folder, const CompareOptions& subject, Format format,
                  std::size_t other_lines) {
  const bool wants_json = format == Format::json;
  Remarks remarks;
  const Result result = merge_inputs({{folder.path(), folder.load()}}, {}, remarks);
  Comparison comparison = compare(result, subject);
  comparison.caption = {.notes = notes_of(result),
                        .resumable_result = resumable_result(folder.path()),
                        .full_report = fmt::format("mitsuite compare {} --all",
                                                   shell_quote(folder.path().filename().string()))};
  const Terminal terminal = one_screen(other_lines);
  if (!comparison.pairings.empty()) {
    print_data(wants_json ? as_json(records_of(comparison))
                          : comparison_table(comparison, terminal));
    return true;
  }
  const Scores scores = list_scores(result, subject.machine);
  print_data(wants_json ? scores_json(scores) : scores_table(scores, terminal));
  return false;
}

Exit launch_campaign(const ResultFolder& result, Plan& plan, const LaunchOptions& options) {
  const auto route = make_route(plan.route);
  require_machine_fits(plan);
  route->check(plan);
  const auto complete_and_tell = [&] {
    if (is_emulated(plan)) {
      print_message(
          "The processor is emulated. The numbers show the method at work, and not what real "
          "hardware pays.");
    }
    options.complete();
    print_message(plan_sentence(plan));
  };
  // Consent is to the whole plan, and comes before anything is changed.
  const bool may_have_risks =
      !route->risks(plan).empty() || (plan.each_setting && !traits_of(plan.route).boots_guests);
  if (may_have_risks) {
    route->probe(plan, print_message);
    complete_and_tell();
    const std::vector<std::string> risks = route->risks(plan);
    for (const auto& risk : risks) print_message(risk);
    if (!options.confirmed && !risks.empty())
      require_confirmation("Go ahead?", "nothing was changed");
  }
  Session session;
  require_result_takes(result, plan);
  route->resolve_defaults(plan, session.ledger(), print_message);
  if (!may_have_risks) complete_and_tell();
  if (traits_of(plan.route).reboots) return start_reboot_campaign(result, plan, session);
  ResultWriter writer(result);
  require_no_open_campaign(writer);
  writer.open_campaign(plan);
  return measure_and_report(writer, plan, *route, session, options);
}

Exit measure_and_report(ResultWriter& folder, Plan& plan, Route& route, Session& session,
                        const LaunchOptions& options) {
  const std::string name = shell_quote(folder.path().filename().string());
  for (const auto& source : noise_sources(plan.scratch)) print_message("Noise: " + source);
  std::size_t failed_trials = 0;
  try {
    ProgressDisplay display;
    failed_trials = run_campaign(folder, plan, route, session.ledger(), display);
  } catch (const std::exception& error) {
    if (folder.has_open_campaign()) {
      print_message(fmt::format(
          "{}. Finished trials are kept. To go on:\n  mitsuite resume {}",
          dynamic_cast<const Interrupted*>(&error) != nullptr ? "Interrupted" : "The run stopped",
          name));
    }
    throw;
  }
  if (folder.exists()) {
    if (can_be_repeated(plan)) folder.keep_last_plan(plan);
    report_campaign(folder, plan, options);
  }
  if (failed_trials == 0) return Exit::done;
  print_message(
      fmt::format("{0} failed; `mitsuite show {1}` gives the reasons, and `mitsuite result log "
                  "{1}` what the last one printed.",
                  counted(failed_trials, "trial"), name));
  return Exit::failed;
}

}  // namespace mitsuite
