#include "cli/measuring.h"

#include <fmt/format.h>

#include <algorithm>

#include "campaign/work_identity.h"
#include "cli/console.h"
#include "cli/more_rounds.h"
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

std::string next_step(const Result& result, const Plan& plan, const std::string& name) {
  const std::string& own = plan.configurations.front().name;
  const auto other = std::ranges::find_if(result.visits, [&](const Visit& visit) {
    return visit.machine == plan.machine && visit.configuration != own;
  });
  if (other != result.visits.end()) {
    return fmt::format("Next: mitsuite compare {} --baseline {}", shell_quote(name),
                       shell_quote(other->configuration));
  }
  if (traits_of(plan.route).makes_rounds)
    return "Next: name two or more --configs, so that there is something to compare.";
  if (own == "off")
    return fmt::format("Next: reboot without mitigations=off, then run\n  {}", plan.repeat_command);
  return fmt::format(
      "Next: reboot once with mitigations=off on the kernel's command line (in GRUB's menu, press "
      "e and add it to the "
      "'linux' line, in place of any other mitigations=). The machine is unprotected during that "
      "boot. Then run\n  {}\n"
      "With no reboot, --via guest measures both sides in a virtual machine.",
      plan.repeat_command);
}

void report_campaign(const ResultFolder& folder, const Plan& plan, Format format) {
  const bool as_json = format == Format::json;
  Remarks remarks;
  const Result result = merge_inputs({{folder.path(), folder.load()}}, {}, remarks);
  const std::string baseline =
      plan.configurations.size() > 1 ? plan.configurations.front().name : "";
  Comparison comparison = compare(result, {.baseline = baseline, .machine = plan.machine});
  comparison.caption = {.notes = notes_of(result),
                        .resumable_result = resumable_result(folder.path())};
  const Terminal terminal = terminal_of(STDOUT_FILENO);
  print_message("Saved in " + folder.path().string());
  if (!comparison.pairings.empty()) {
    print_data(as_json ? comparison_json(comparison) : comparison_table(comparison, terminal));
    return;
  }
  const Scores scores = list_scores(result, plan.machine);
  print_data(as_json ? scores_json(scores) : scores_table(scores, terminal));
  // Nobody should be sent into an unprotected boot for a comparison that has no first side.
  const bool has_a_score =
      std::ranges::any_of(scores.rows, [](const Score& row) { return row.value.has_value(); });
  if (plan.configurations.size() == 1 && has_a_score)
    print_message("\n" + next_step(result, plan, folder.path().filename()));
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
        "result '{0}' has an open campaign: go on with `mitsuite resume {1}`, or end it with "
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

Exit measure_and_report(ResultWriter& folder, const Plan& plan, Route& route, Session& session,
                        Format format) {
  const std::string name = shell_quote(folder.path().filename().string());
  for (const auto& source : noise_sources(plan.scratch)) print_message("Noise: " + source);
  std::size_t failed_trials = 0;
  try {
    ProgressDisplay display;
    failed_trials = run_campaign(folder, plan, route, session.ledger(), display);
  } catch (const std::exception& error) {
    if (folder.has_open_campaign()) {
      print_message(fmt::format("{}. Finished trials are kept. To go on:\n  mitsuite resume {}",
                                dynamic_cast<const Interrupted*>(&error) != nullptr
                                    ? "Interrupted"
                                    : "The campaign stopped",
                                name));
    }
    throw;
  }
  if (folder.exists()) {
    if (can_be_repeated(plan)) folder.keep_last_plan(plan);
    report_campaign(folder, plan, format);
  }
  if (failed_trials == 0) return Exit::done;
  print_message(
      fmt::format("{0} failed; `mitsuite show {1}` gives the reasons, and `mitsuite result log "
                  "{1}` what the last one printed.",
                  counted(failed_trials, "trial"), name));
  return Exit::failed;
}

}  // namespace mitsuite
