#include <fmt/format.h>

#include <algorithm>

#include "model/names.h"
#include "parsers/json_output.h"
#include "parsers/runs.h"

namespace mitsuite {
namespace {

struct TimedCommand {
  std::string name;
  std::vector<double> seconds;

  bool operator==(const TimedCommand&) const = default;
};

TimedCommand read_timed_command(const nlohmann::json& result, const Log& log) {
  TimedCommand command{.name = tidy_name(result.at("command").get<std::string>())};
  // With --ignore-failure, hyperfine times failed runs too. A null stands for a signal.
  if (result.contains("exit_codes")) {
    const auto failed = [](const nlohmann::json& status) { return status != 0; };
    if (const auto count = std::ranges::count_if(result.at("exit_codes"), failed); count > 0)
      log.fail(fmt::format("'{}' failed in {} of its runs", command.name, count));
  }
  // A time is 0 where the command was lost in the noise of starting the shell.
  const std::string what = fmt::format("a time of '{}' (try --shell=none)", command.name);
  for (const auto& time : result.at("times"))
    command.seconds.push_back(positive_field(time, log, what));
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
      output, log, "results", "--export-json",
      [&](const JsonDocuments& documents) { return read_hyperfine(documents, log); });
}

}  // namespace mitsuite
