#include <fmt/format.h>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/measuring.h"
#include "formats/logs/tool_log.h"
#include "merge/combine.h"
#include "merge/log_import.h"
#include "model/errors.h"
#include "pooling/likeness.h"
#include "store/result_folder.h"
#include "text/text.h"

namespace mitsuite {
namespace {

struct ImportArguments {
  std::string encoding;
  std::string tool;
  std::vector<std::string> files;
  std::string name;
  std::string label;
  std::optional<std::string> test_name;
};

Visit visit_named(const std::string& label) {
  const auto names = split_list(label, ":");
  if (names.size() != 2)
    throw InputError(fmt::format("--as takes 'MACHINE: CONFIGURATION', not '{}'", label));
  require_label_part(names[0], "machine");
  require_label_part(names[1], "configuration");
  return {.machine = names[0], .configuration = names[1], .route = import_route};
}

Exit import_files(const ImportArguments& arguments) {
  const ResultFolder destination = ResultFolder::named(arguments.name);
  LogImport request{.tool = arguments.tool,
                    .test_name = arguments.test_name.value_or(arguments.tool),
                    .visit = visit_named(arguments.label)};
  // Before the lock, since a log may be a pipe from a tool that still runs.
  request.logs = read_tool_logs(arguments.tool, arguments.files, arguments.encoding);
  ResultWriter folder(destination);
  require_no_open_campaign(folder);
  Result result = folder.load();
  require_poolable(result, request.visit);

  const ImportOutcome outcome = import_logs(result, request);
  for (const ToolLog& log : request.logs) {
    for (const std::string& warning : log.warnings()) print_message("Warning: " + warning);
  }
  for (const std::string& message : outcome.messages) print_message(message);
  if (outcome.added_trials == 0) return Exit::done;
  folder.save(result);
  print_message(fmt::format("Added one measurement of {} to '{}' as '{}'.",
                            counted(outcome.added_trials, "trial"), arguments.name,
                            request.visit.label()));
  return Exit::done;
}

Action declare_import(CLI::App& parser) {
  const auto arguments = std::make_shared<ImportArguments>();
  add_text(parser, {"TOOL", "", "One of " + join(parser_names())}, arguments->tool)
      ->required()
      ->check(one_of(parser_names()));
  add_list(parser, {"FILE", "", "Saved outputs; each run in them is a trial"}, arguments->files)
      ->required();
  add_text(parser, {"--name", "NAME", "The result to create or add to"}, arguments->name)
      ->required();
  add_text(parser, {"--as", "'MACHINE: CONFIGURATION'", "Where the files were measured"},
           arguments->label)
      ->required();
  add_text(parser, {"--test", "TEXT", "The test's name (default: the tool's)"},
           arguments->test_name);
  add_encoding_option(parser, arguments->encoding);
  return [arguments] { return import_files(*arguments); };
}

}  // namespace

CommandSpec import_command() {
  return {"import", "Add a tool's saved outputs to a result", declare_import};
}

}  // namespace mitsuite
