#include <fmt/core.h>

#include "cli/console.h"
#include "cli/log_import.h"
#include "cli/new_runs.h"
#include "cli/tool_output.h"
#include "model/errors.h"
#include "model/likeness.h"
#include "model/text.h"
#include "store/combine.h"
#include "store/result_folder.h"

namespace mitsuite {
namespace {

Visit visit_named(const std::string& label) {
  const auto names = split_list(label, ":");
  if (names.size() != 2)
    throw InputError(fmt::format("--as takes 'MACHINE: CONFIGURATION', not '{}'", label));
  require_label_part(names[0], "machine");
  require_label_part(names[1], "configuration");
  return {.machine = names[0], .configuration = names[1], .route = import_route};
}

Exit import_files(const Arguments& arguments) {
  const std::string tool = chosen_tool(arguments);
  if (!arguments.has("--name") || !arguments.has("--as"))
    throw InputError("import needs --name and --as");
  const ResultFolder folder = ResultFolder::named(arguments.text("--name"));
  if (folder.open_plan())
    throw InputError("that result has an open campaign; resume or abort it first");
  LogImport request{.tool = tool,
                    .test_name = arguments.text("--test", tool),
                    .visit = visit_named(arguments.text("--as"))};
  Result result = folder.load();
  require_poolable(result, request.visit);
  request.logs = read_tool_logs(tool, arguments.list("FILE"));

  const ImportOutcome outcome = import_logs(result, request);
  for (const ToolLog& log : request.logs) {
    for (const std::string& warning : log.warnings()) tell("Warning: " + warning);
  }
  for (const std::string& message : outcome.messages) tell(message);
  if (outcome.added_trials == 0) return Exit::done;
  folder.save(result);
  tell(fmt::format("Added one visit of {} to '{}' as '{}'.", counted(outcome.added_trials, "trial"),
                   arguments.text("--name"), request.visit.label()));
  return Exit::done;
}

}  // namespace

CommandSpec import_command() {
  return {"import",
          "Add a tool's saved outputs to a result as one visit",
          {tool_parameter(),
           {"FILE", Parameter::required_list, "", "Saved outputs; each run in them is a trial"},
           {"--name", Parameter::value, "NAME", "The result to create or add to"},
           {"--as", Parameter::value, "'MACHINE: CONFIGURATION'", "Where the files were measured"},
           {"--test", Parameter::value, "TEXT", "The test's name (default: the tool's)"}},
          import_files};
}

}  // namespace mitsuite
