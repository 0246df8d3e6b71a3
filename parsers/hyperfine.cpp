#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "parsers/json_output.h"
#include "parsers/pattern.h"
#include "parsers/runs.h"
#include "text/names.h"

namespace mitsuite {
namespace {

struct TimedCommand {
  std::string name;
  std::vector<double> seconds;

  bool operator==(const TimedCommand&) const = default;
};

// With the parameters that the name does not show, since runs that differ in them are other tests.
std::string name_of_command(const nlohmann::json& result) {
  const std::string name = tidy_name(result.value("name", result.at("command")).get<std::string>());
  std::string whole = name;
  const nlohmann::json parameters = result.value("parameters", nlohmann::json::object());
  for (const auto& [key, given] : parameters.items()) {
    const nlohmann::json& value = given.is_object() ? given.at("value") : given;
    const std::string text = tidy_name(value.is_string() ? value.get<std::string>() : value.dump());
    if (!Pattern("(?:^|[^0-9])" + RE2::QuoteMeta(text) + "(?:$|[^0-9])").found_in(name))
      whole += fmt::format(" {}={}", tidy_name(key), text);
  }
  return whole;
}

TimedCommand read_timed_command(const nlohmann::json& result, const Log& log) {
  TimedCommand command{.name = name_of_command(result)};
  nlohmann::json times = result.value("times", nlohmann::json::array());
  nlohmann::json statuses = result.value("exit_codes", nlohmann::json::array());
  // Version 2 has an object for each run.
  for (const auto& run :
       result.contains("times") ? nlohmann::json::array() : result.at("measurements")) {
    const nlohmann::json& time = run.at("time_wall_clock");
    if (time.value("unit", "second") != "second") log.fail("its times are not in seconds");
    times.push_back(time.at("value"));
    statuses.push_back(run.value("exit_code", nlohmann::json(0)));
  }
  // With --ignore-failure, hyperfine times failed runs too. A null stands for a signal.
  const auto failed = [](const nlohmann::json& status) { return status != 0; };
  if (const auto count = std::ranges::count_if(statuses, failed); count > 0)
    log.fail(fmt::format("'{}' failed in {} of its runs", command.name, count));
  // A time is 0 where the command was lost in the noise of starting the shell.
  const std::string what = fmt::format("a time of '{}' (try --shell=none)", command.name);
  for (const auto& time : times) command.seconds.push_back(positive_field(time, log, what));
  return command;
}

std::vector<Parsed> read_hyperfine(const JsonDocuments& documents, const Log& log) {
  std::vector<Parsed> parts;
  std::vector<TimedCommand> previous;
  for (const auto& document : documents) {
    std::vector<TimedCommand> commands;
    for (const auto& result : document.at("results"))
      commands.push_back(read_timed_command(result, log));
    for (std::size_t i = 0; i < commands.size(); ++i) {
      if (std::ranges::count(commands, commands[i].name, &TimedCommand::name) > 1)
        log.fail(fmt::format("two commands are called '{}'; give each its own --command-name",
                             commands[i].name));
      // Into a pipe, some versions write all results again after each command.
      if (i < previous.size() && previous[i] == commands[i]) continue;
      for (const double seconds : commands[i].seconds)
        parts.push_back({.readings = {{commands[i].name, seconds, "s", Direction::lower}}});
    }
    previous = std::move(commands);
  }
  return group_repetitions(parts);
}

}  // namespace

std::vector<Parsed> parse_hyperfine_runs(std::string_view output) {
  const Log log(output, "hyperfine");
  log.refuse_lines_with({"Error: Command terminated"});
  return read_json_output(
      output, log, {"results"}, "--export-json",
      [&](const JsonDocuments& documents) { return read_hyperfine(documents, log); });
}

}  // namespace mitsuite
