#include <fmt/core.h>

#include "cli/console.h"
#include "cli/measuring.h"
#include "cli/reboot_commands.h"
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

Exit abort_campaign(const Arguments& arguments) {
  const std::string name = arguments.text("NAME");
  if (is_reboot_campaign(name)) return abort_reboot_campaign();
  ResultFolder folder = ResultFolder::existing(name);
  Session session;
  if (!folder.has_open_campaign()) {
    tell(fmt::format("Result '{}' has no open campaign.", name));
    return Exit::done;
  }
  warn_of_damage(folder);
  const auto plan = plan_if_readable(folder);
  run_owed_teardowns(folder.path(), plan ? &*plan : nullptr, session.ledger(), tell);
  folder.close_campaign();
  tell(fmt::format("The campaign of '{}' has ended. Its finished trials are kept.", name));
  for (const auto& file : kept_damaged_files(folder.path())) {
    tell("The damaged file is kept as " + file.string());
  }
  return Exit::done;
}

}  // namespace

CommandSpec abort_command() {
  return {"abort",
          "End a campaign and undo all that it set up",
          {{"NAME", Parameter::required, "", "The result"}},
          abort_campaign};
}

}  // namespace mitsuite
