#include <fmt/core.h>

#include <algorithm>

#include "cli/console.h"
#include "cli/tool_output.h"
#include "host/identity.h"
#include "model/errors.h"
#include "model/likeness.h"
#include "model/result_editor.h"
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
  return {.machine = names[0], .configuration = names[1], .route = "import"};
}

// A trial is known by its readings, so that importing a file again adds nothing.
std::string trial_id(const Trial& trial) {
  std::string text;
  for (const auto& reading : trial.readings)
    text += fmt::format("{}={}\n", reading.name, reading.value);
  return id_for(text);
}

bool was_imported(const Result& result, const Visit& visit, const Job& job, const Trial& trial) {
  const std::string key = make_test(job, trial.readings.front()).key();
  for (const auto& test : result.tests) {
    if (test.key() != key) continue;
    for (const auto& sample : test.samples) {
      const bool same_system = result.visits[sample.visit].label() == visit.label();
      if (same_system && std::ranges::count(sample.trials, trial_id(trial), &Outcome::id) > 0)
        return true;
    }
  }
  return false;
}

Exit import_files(const Arguments& arguments) {
  const std::string tool = chosen_tool(arguments);
  if (!arguments.has("--name") || !arguments.has("--as"))
    throw InputError("import needs --name and --as");
  const ResultFolder folder = ResultFolder::named(arguments.text("--name"));
  if (folder.open_plan())
    throw InputError("that result has an open campaign; resume or abort it first");
  Visit visit = visit_named(arguments.text("--as"));
  const Job job{.profile = tool, .title = tool, .name = arguments.text("--test", tool)};
  Result result = folder.load();
  require_poolable(result, visit);

  std::map<std::string, Trial> trials;
  std::vector<std::string> order;
  for (const auto& path : arguments.list("FILE")) {
    Trial trial{.readings = parse_tool_file(tool, path).readings};
    // A rate that has no other name is the test itself; the names of several must stay.
    if (tool != "redis" && tool != "compilebench" && tool != "osbench")
      trial.readings.front().name.clear();
    std::erase_if(trial.readings,
                  [](const Reading& reading) { return reading.direction == Direction::none; });
    if (was_imported(result, visit, job, trial) ||
        !trials.try_emplace(trial_id(trial), trial).second) {
      tell(
          fmt::format("{} has the very readings of a trial that '{}' already has, and counts once.",
                      path, visit.label()));
    } else {
      order.push_back(trial_id(trial));
    }
  }
  if (order.empty()) return Exit::done;
  visit.id = id_for(visit.label() + job.name + join(order));
  ResultEditor editor(result);
  editor.add_visit(visit);
  for (const auto& id : order) {
    trials[id].visit = visit.id;
    editor.add_trial(job, trials[id], id);
  }
  folder.save(result);
  tell(fmt::format("Added one visit of {} to '{}' as '{}'.", counted(order.size(), "trial"),
                   arguments.text("--name"), visit.label()));
  return Exit::done;
}

}  // namespace

CommandSpec import_command() {
  return {"import",
          "Add a tool's saved outputs to a result as one visit",
          {tool_parameter(),
           {"FILE", Parameter::required_list, "", "One file for each trial"},
           {"--name", Parameter::value, "NAME", "The result to create or add to"},
           {"--as", Parameter::value, "'MACHINE: CONFIGURATION'", "Where the files were measured"},
           {"--test", Parameter::value, "TEXT", "The test's name (default: the tool's)"}},
          import_files};
}

}  // namespace mitsuite
