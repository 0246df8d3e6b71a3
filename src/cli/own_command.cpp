#include "cli/own_command.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "host/programs.h"
#include "model/errors.h"
#include "model/text.h"
#include "parsers/metric.h"
#include "store/csv_import.h"

namespace mitsuite {
namespace {

void require_companions(const Arguments& arguments, std::initializer_list<const char*> options,
                        const char* needed) {
  for (const char* option : options) {
    if (arguments.has(option) && !arguments.has(needed))
      throw InputError(fmt::format("{} goes with {}", option, needed));
  }
}

Direction metric_direction(const Arguments& arguments) {
  if (arguments.has("--higher") && arguments.has("--lower"))
    throw InputError("give --higher or --lower, not both");
  if (arguments.has("--higher")) return Direction::higher;
  const bool a_rate = direction_of_unit(arguments.text("--unit")) == Direction::higher;
  return a_rate && !arguments.has("--lower") ? Direction::higher : Direction::lower;
}

TextMap command_environment(const Arguments& arguments) {
  TextMap environment;
  for (const char* name : {"HOME", "USER", "LOGNAME"}) {
    if (std::string value = environment_value(name); !value.empty()) environment[name] = value;
  }
  for (const auto& name : arguments.list("--env")) {
    if (std::getenv(name.c_str()) == nullptr)
      throw InputError(fmt::format("--env takes the name of a variable that is set, not '{}'",
                                   before(name, "=")));
    environment[name] = environment_value(name.c_str());
  }
  return environment;
}

}  // namespace

std::vector<Parameter> own_command_parameters() {
  return {{"--command", Parameter::values, "'SHELL LINE'", "Time a workload of your own"},
          {"--metric", Parameter::value, "REGEX",
           "Take a number that the command prints, in place of its time"},
          {"--unit", Parameter::value, "UNIT", "That number's unit"},
          {"--higher", Parameter::flag, "", "A higher number is better"},
          {"--lower", Parameter::flag, "",
           "A lower number is better (the default, unless the unit is a rate)"},
          {"--setup", Parameter::value, "'SHELL LINE'",
           "Run before the command's trials, in each visit"},
          {"--teardown", Parameter::value, "'SHELL LINE'", "Run after them"},
          {"--env", Parameter::values, "NAME", "Pass this variable on to the command"}};
}

std::vector<Job> own_command_jobs(const Arguments& arguments) {
  require_companions(arguments, {"--metric", "--setup", "--teardown", "--env"}, "--command");
  require_companions(arguments, {"--unit", "--higher"}, "--metric");
  if (arguments.has("--metric")) require_metric_pattern(arguments.text("--metric"));
  std::vector<Job> jobs;
  for (const auto& line : arguments.list("--command")) {
    if (trim(line).empty()) throw InputError("--command is empty");
    if (std::ranges::count(arguments.list("--command"), line) > 1)
      throw InputError("one --command is given twice");
    const std::string name = shorten(replace_all(std::string(trim(line)), "\n", " "), 60);
    Job job{
        "command",           "1.0.0", "Command", name, "command", std::filesystem::current_path(),
        {{"command", line}}, line};
    for (const std::string option : {"metric", "setup", "teardown"}) {
      if (!arguments.has("--" + option)) continue;
      job.options[option] = arguments.text("--" + option);
      job.arguments += fmt::format(" --{} {}", option, shell_quote(job.options[option]));
    }
    job.unit = arguments.has("--metric") ? std::string(trim(arguments.text("--unit"))) : "s";
    job.direction = metric_direction(arguments);
    job.environment = command_environment(arguments);
    jobs.push_back(job);
  }
  return jobs;
}

}  // namespace mitsuite
