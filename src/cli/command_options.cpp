#include "cli/command_options.h"

#include <algorithm>

#include "model/errors.h"
#include "parsers/parsers.h"
#include "text/text.h"

namespace mitsuite {
namespace {

void describe_metric(MetricOptions& metric, const GivenOption& given) {
  const auto set_once = [&](std::optional<std::string>& field) {
    if (field) throw InputError(given.name + " is given twice for one --metric");
    field = given.value;
  };
  const auto set_direction = [&](Direction direction) {
    if (metric.direction.value_or(direction) != direction) {
      throw InputError("--lower excludes --higher for one --metric");
    }
    metric.direction = direction;
  };
  if (given.name == "--unit") set_once(metric.unit);
  if (given.name == "--metric-name") set_once(metric.name);
  if (given.name == "--higher") set_direction(Direction::higher);
  if (given.name == "--lower") set_direction(Direction::lower);
  if (given.name == "--primary") metric.primary = true;
}

// An option describes the --metric before it, or the first if none came before.
std::vector<MetricOptions> read_metric_options(const CLI::App& app) {
  std::vector<MetricOptions> metrics(1);
  std::size_t patterns = 0;
  for (const auto& given : options_as_given(app)) {
    if (given.name == "--metric") {
      ++patterns;
      metrics.resize(patterns);
      metrics.back().pattern = given.value;
    } else {
      describe_metric(metrics.back(), given);
    }
  }
  metrics.resize(patterns);
  return metrics;
}

void add_metric_options(CLI::App& app, CLI::Option* command) {
  const auto add_repeatable = [&](const OptionText& text) {
    return app.add_option(text.name, CLI::callback_t(), text.help)
        ->type_name(text.placeholder)
        ->take_all();
  };
  const auto add_mark = [&](const std::string& name, const std::string& help) {
    return app.add_flag(name, help)->disable_flag_override();
  };
  CLI::Option* metric = add_repeatable(
      {"--metric", "REGEX",
       "Take a number that the command prints, in place of its time. The next five describe it"});
  metric->needs(command);
  add_repeatable({"--metric-name", "NAME", "Its name; the first reading needs none"})
      ->needs(metric);
  add_repeatable({"--unit", "UNIT", "Its unit"})->needs(metric);
  add_mark("--higher", "A higher number is better")->needs(metric);
  add_mark("--lower", "A lower number is better");
  add_mark("--primary", "It enters the summary, as the first reading does")->needs(metric);
}

}  // namespace

void add_command_options(CLI::App& app, CommandOptions& options) {
  CLI::Option* command =
      add_list(app, {"--command", "'SHELL LINE'", "Time a workload of your own"}, options.lines);
  add_list(app, {"--test", "NAME", "What to call the command (default: its line)"}, options.names)
      ->needs(command);
  add_text(app, {"--parser", "TOOL", "Read and check its output as `parse` does"}, options.parser)
      ->check(one_of(parser_names()))
      ->needs(command);
  add_metric_options(app, command);
  add_text(app, {"--setup", "'SHELL LINE'", "Run before the command's trials, in each round"},
           options.setup)
      ->needs(command);
  add_text(app, {"--teardown", "'SHELL LINE'", "Run after them"}, options.teardown)->needs(command);
  add_list(app, {"--env", "NAME", "Pass this variable on to your command or service"},
           options.variables);
  app.callback([&app, &options] { options.metrics = read_metric_options(app); });
}

}  // namespace mitsuite
