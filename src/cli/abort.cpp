#include <fmt/format.h>

#include "cli/console.h"
#include "cli/measuring.h"
#include "cli/reboot_commands.h"
#include "runners/command.h"
#include "store/recovery.h"
#include "visit/owed_teardowns.h"

namespace mitsuite {
namespace {

std::optional<Plan> plan_if_readable(const ResultFolder& folder) {
  try {
    return folder.open_plan();
  } catch (const InputError&) {
    return std::nullopt;  // The warnings about damage say why.
  }
}

void warn_of_untracked_teardowns(const Plan& plan) {
  if (plan.notes_owed_teardowns || measures_in_guest(plan)) return;
  for (const auto& job : plan.jobs) {
    if (const auto line = teardown_line(job)) {
      print_message("If that run was killed, its --teardown has not run. The line was: " + *line);
    }
  }
}

void close_even_on_a_full_disk(ResultWriter& folder) {
  try {
    folder.close_campaign();
    if (folder.exists()) folder.set_early_end("The run ended early: it was aborted");
  } catch (const Failure& error) {
    folder.close_campaign_unsaved();
    print_message(fmt::format(
        "The trials stay in their journal until the result next changes, since mitsuite {}.",
        error.what()));
  }
}

Exit abort_campaign(const std::string& name) {
  if (is_reboot_campaign(name)) return abort_reboot_campaign();
  const ResultFolder existing = ResultFolder::existing(name);
  Session session;
  ResultWriter folder(existing);
  if (!folder.has_open_campaign()) {
    print_message(fmt::format("Result '{}' has no unfinished run.", name));
    return Exit::done;
  }
  warn_of_damage(folder);
  const auto plan = plan_if_readable(folder);
  run_owed_teardowns(folder.path(), plan ? &*plan : nullptr, session.ledger(), print_message);
  if (plan) warn_of_untracked_teardowns(*plan);
  close_even_on_a_full_disk(folder);
  print_message(fmt::format("The run of '{}' has ended. Its finished trials are kept.", name));
  for (const auto& file : kept_damaged_files(folder.path())) {
    print_message("The damaged file is kept as " + file.string());
  }
  return Exit::done;
}

Action declare_abort(CLI::App& parser) {
  const auto name = std::make_shared<std::string>();
  add_text(parser, {"NAME", "", "The result"}, *name)->required();
  return [name] { return abort_campaign(*name); };
}

}  // namespace

CommandSpec abort_command() {
  return {"abort", "End a run and undo all that it set up", declare_abort};
}

}  // namespace mitsuite
