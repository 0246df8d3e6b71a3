#include "campaign/command_jobs.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <filesystem>

#include "host/programs.h"
#include "host/secrets.h"
#include "model/errors.h"
#include "parsers/metric.h"
#include "parsers/parsers.h"
#include "text/text.h"
#include "text/units.h"

namespace mitsuite {
namespace {

Direction direction_of(const MetricOptions& options, const std::string& unit,
                       const Notify& notify) {
  if (options.direction) return *options.direction;
  if (unit.empty()) {
    notify("Note: a lower number is taken to be better. If it is not, add --higher.");
    return Direction::lower;
  }
  const Direction direction = direction_of_unit(unit);
  if (direction == Direction::none) {
    throw InputError(
        fmt::format("the unit '{}' does not tell which is better; add --higher or --lower", unit));
  }
  return direction;
}

std::string checked_name(const std::string& flag, const std::string& typed) {
  std::string name(trim(typed));
  if (name.empty() || shorten(name, longest_test_name) != name || contains(name, "\n")) {
    throw InputError(
        fmt::format("{} takes 1 to {} characters on one line", flag, longest_test_name));
  }
  return name;
}

std::vector<Metric> metrics_of(const CommandOptions& options, const Notify& notify) {
  std::vector<Metric> metrics;
  for (const auto& given : options.metrics) {
    if (const auto fault = metric_pattern_fault(given.pattern)) {
      throw InputError("--metric " + *fault);
    }
    const bool is_first_reading = metrics.empty() && !options.parser;
    if (!given.name && !is_first_reading) {
      throw InputError(
          fmt::format("--metric {} needs a --metric-name after it", shell_quote(given.pattern)));
    }
    const std::string name = given.name ? checked_name("--metric-name", *given.name) : "";
    if (std::ranges::count(metrics, name, &Metric::name) > 0) {
      throw InputError(fmt::format("a second --metric is called '{}'", name));
    }
    const std::string unit(trim(given.unit.value_or("")));
    metrics.push_back({.name = name,
                       .pattern = given.pattern,
                       .unit = unit,
                       .direction = direction_of(given, unit, notify),
                       .primary = is_first_reading || given.primary});
  }
  return metrics;
}

// What a user's own workload gets of our environment: the usual variables, and those named.
TextMap environment_with(const std::vector<std::string>& names) {
  TextMap environment;
  for (const char* name : usual_variables) {
    const std::string value = environment_value(name);
    if (!value.empty()) environment[name] = value;
  }
  for (const auto& name : names) {
    if (std::getenv(name.c_str()) == nullptr) {
      throw InputError(fmt::format(
          "--env, and 'env' in a service file, take the name of a variable that is set, not '{}'",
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

// The options that identify the job. Their order and spelling stay, so that stored results pool.
void add_options(Job& job, const CommandOptions& options, const Service& service) {
  const auto add = [&](const std::string& id, const std::string& value) {
    job.options[id] = value;
    job.arguments += fmt::format(" --{} {}", id, shell_quote(value));
  };
  for (std::size_t i = 0; i < service.metrics.size(); ++i) {
    add(i == 0 ? "metric" : fmt::format("metric-{}", i + 1), service.metrics[i].pattern);
  }
  if (options.setup) add("setup", service.setup);
  if (options.teardown) add("teardown", service.teardown);
  if (options.parser) add("parser", service.parser);
}

Job job_for(const std::string& typed_line, const CommandOptions& options,
            const std::vector<Metric>& metrics) {
  const TextMap environment = environment_with(options.variables);
  const Service service{.setup = without_passwords(options.setup.value_or(""), environment),
                        .load = without_passwords(typed_line, environment),
                        .teardown = without_passwords(options.teardown.value_or(""), environment),
                        .parser = options.parser.value_or(""),
                        .metrics = metrics};
  const Reading main = expected_main_reading(service);
  Job job{.profile = command_profile,
          .version = "1.0.0",
          .title = "Command",
          .name = name_from_line(service.load),
          .runner = command_runner_name,
          .folder = std::filesystem::current_path(),
          .options = {{"command", service.load}},
          .arguments = service.load,
          .unit = main.unit,
          .direction = main.direction,
          .environment = environment,
          .service = service,
          .kind = traits_of_tool(service.parser).kind};
  add_options(job, options, service);
  return job;
}

}  // namespace

TextMap service_environment(const Service& service,
                            const std::vector<std::string>& named_with_env) {
  std::vector<std::string> names = service.variables;
  names.insert(names.end(), named_with_env.begin(), named_with_env.end());
  for (const auto& name : names) {
    if (!service.is_given(name)) continue;
    throw InputError(fmt::format(
        "mitsuite sets {} for a service file's lines, so yours cannot be passed on. Give it "
        "another name.",
        name));
  }
  return environment_with(names);
}

std::vector<Job> command_jobs(const CommandOptions& options, const Notify& notify) {
  if (!options.names.empty() && options.names.size() != options.lines.size()) {
    throw InputError("give one --test for each --command, or none");
  }
  const std::vector<Metric> metrics = metrics_of(options, notify);
  std::vector<Job> jobs;
  for (std::size_t i = 0; i < options.lines.size(); ++i) {
    const std::string& line = options.lines[i];
    if (trim(line).empty()) throw InputError("--command is empty");
    if (std::ranges::count(options.lines, line) > 1)
      throw InputError("one --command is given twice");
    jobs.push_back(job_for(line, options, metrics));
    if (!options.names.empty()) jobs.back().name = checked_name("--test", options.names[i]);
  }
  return jobs;
}

}  // namespace mitsuite
