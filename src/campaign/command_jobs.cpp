#include "campaign/command_jobs.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <filesystem>

#include "host/programs.h"
#include "model/errors.h"
#include "model/secrets.h"
#include "model/text.h"
#include "model/units.h"
#include "parsers/metric.h"
#include "runners/command.h"

namespace mitsuite {
namespace {

Direction direction_of(const CommandOptions& options, const Notify& notify) {
  if (options.higher) return Direction::higher;
  if (options.lower || !options.metric) return Direction::lower;
  if (trim(options.unit).empty()) {
    notify("Note: a lower number is taken to be better. If it is not, add --higher.");
    return Direction::lower;
  }
  const Direction direction = direction_of_unit(options.unit);
  if (direction == Direction::none) {
    throw InputError(fmt::format(
        "the unit '{}' does not tell which is better; add --higher or --lower", options.unit));
  }
  return direction;
}

TextMap environment_of(const CommandOptions& options) {
  TextMap environment;
  for (const char* name : usual_variables) {
    const std::string value = environment_value(name);
    if (!value.empty()) environment[name] = value;
  }
  for (const auto& name : options.variables) {
    if (std::getenv(name.c_str()) == nullptr) {
      throw InputError(fmt::format("--env takes the name of a variable that is set, not '{}'",
                                   before(name, "=")));
    }
    environment[name] = environment_value(name.c_str());
  }
  return environment;
}

// A line in double quotes has had $PASSWORD filled in by the user's shell, and lines are stored.
// Other values stay: in "./bench fast" with MODE=fast, the word is part of what names the test.
std::string without_passwords(std::string line, const TextMap& environment) {
  static const RE2 password_name("(?i)pass|pwd|(^|_)pw$|secret|token|key$|credential|auth");
  constexpr std::size_t shortest_password = 4;
  for (const auto& [name, value] : environment) {
    if (value.size() < shortest_password || !RE2::PartialMatch(name, password_name)) continue;
    line = replace_all(line, value, mask_for(name));
  }
  return line;
}

Job job_for(const std::string& typed_line, const CommandOptions& options, Direction direction) {
  constexpr std::size_t longest_name = 60;
  const TextMap environment = environment_of(options);
  const std::string line = without_passwords(typed_line, environment);
  Job job{.profile = "command",
          .version = "1.0.0",
          .title = "Command",
          .name = shorten(replace_all(std::string(trim(line)), "\n", " "), longest_name),
          .runner = command_runner_name,
          .folder = std::filesystem::current_path(),
          .options = {{"command", line}},
          .arguments = line,
          .unit = options.metric ? std::string(trim(options.unit)) : "s",
          .direction = direction,
          .environment = environment};
  const auto add_option = [&](const std::string& id, const std::string& value) {
    job.options[id] = value;
    job.arguments += fmt::format(" --{} {}", id, shell_quote(value));
  };
  if (options.metric) add_option("metric", *options.metric);
  if (options.setup) add_option("setup", without_passwords(*options.setup, environment));
  if (options.teardown) add_option("teardown", without_passwords(*options.teardown, environment));
  return job;
}

}  // namespace

std::vector<Job> command_jobs(const CommandOptions& options, const Notify& notify) {
  if (options.metric) require_metric_pattern(*options.metric);
  const Direction direction = direction_of(options, notify);
  std::vector<Job> jobs;
  for (const auto& line : options.lines) {
    if (trim(line).empty()) throw InputError("--command is empty");
    if (std::ranges::count(options.lines, line) > 1)
      throw InputError("one --command is given twice");
    jobs.push_back(job_for(line, options, direction));
  }
  return jobs;
}

}  // namespace mitsuite
