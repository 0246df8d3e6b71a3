#include "catalog/service_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "catalog/toml_table.h"
#include "host/identity.h"
#include "host/process.h"
#include "model/errors.h"
#include "parsers/metric.h"
#include "parsers/parsers.h"
#include "text/text.h"
#include "text/units.h"

namespace mitsuite {
namespace {

constexpr int longest_seconds = 86'400;
constexpr int highest_rate = 1'000'000'000;
constexpr const char* top_section = "above the first section";

void require_known_keys(const TomlTable& table, const std::string& section) {
  static const std::map<std::string, std::vector<std::string>> keys_by_section = {
      {top_section,
       {"name", "env", "prepare", "relocatable", "setup", "teardown", "server", "load", "metric"}},
      {"in [server]",
       {"name", "start", "unit", "container", "pid_file", "address", "ready", "timeout"}},
      {"in [load]", {"run", "parser", "duration", "host", "rate", "warmup", "requests"}},
      {"in [[metric]]", {"name", "pattern", "unit", "direction", "primary"}}};
  const auto& known = keys_by_section.at(section);
  for (const auto& key : table.keys()) {
    if (std::ranges::count(known, key) > 0) continue;
    std::string hint = suggest(key, known);
    if (hint.empty()) hint = fmt::format(" The keys are: {}.", join(known));
    for (const auto& [other, keys] : keys_by_section) {
      if (std::ranges::count(keys, key) > 0) hint = fmt::format(" It belongs {}.", other);
    }
    table.refuse(key, fmt::format("there is no key '{}' {}.{}", valid_text(key), section, hint));
  }
}

void require_key(const TomlTable& table, const std::string& key, const std::string& holder) {
  if (table.text(key).empty()) table.refuse(key, fmt::format("{} needs '{}'", holder, key));
}

std::string read_name(const TomlTable& table) {
  constexpr std::size_t longest = 60;
  std::string name(trim(table.text("name")));
  const bool is_one_line = valid_text(name) == name && name.find_first_of("\t\r\n") == name.npos;
  if (!is_one_line || shorten(name, longest) != name) {
    table.refuse("name", fmt::format("'name' takes up to {} printable characters", longest));
  }
  return name;
}

// With -n the shell reads the line, and runs nothing.
std::string read_shell_line(const TomlTable& table, const std::string& key) {
  std::string line = table.text(key);
  if (line.empty()) return line;
  Output check;
  run_into(check, {.argv = {"/bin/sh", "-n", "-c", line}}, {}, Deadline(60));
  if (!check.succeeded()) {
    table.refuse(key, fmt::format("the shell cannot read '{}': {}", key, output_tail(check.err)));
  }
  return line;
}

ServerKind read_server_kind(const TomlTable& table) {
  std::vector<ServerKind> given = all_values<ServerKind>();
  std::erase_if(given, [&](ServerKind kind) { return table.text(name_of(kind)).empty(); });
  if (given.empty()) {
    table.refuse(
        "start",
        "[server] needs 'start', or else the 'unit', 'container' or 'pid_file' of a server "
        "that is already there");
  }
  if (given.size() > 1) {
    table.refuse(name_of(given[1]), fmt::format("a server has '{}' or '{}', and not both",
                                                name_of(given[0]), name_of(given[1])));
  }
  return given.front();
}

// For a name that becomes an argument of ssh, systemctl or a container engine.
std::string read_word(const TomlTable& table, const std::string& key) {
  std::string word = table.text(key);
  if (!is_printable_ascii(word) || contains(word, " ") || word.starts_with('-'))
    table.refuse(key, fmt::format("'{}' takes one name, with no space and no option", key));
  return word;
}

void read_address(const TomlTable& table, ServiceServer& server) {
  const std::string address = read_word(table, "address");
  if (address.empty()) return;
  const auto colon = address.rfind(':');
  server.host = address.substr(0, colon);
  const bool is_bracketed = server.host.starts_with('[') && server.host.ends_with(']');
  const auto port = colon == address.npos ? 0 : to_integer(address.substr(colon + 1)).value_or(0);
  constexpr int highest_port = 65'535;
  if (port < 1 || port > highest_port || server.host.empty() ||
      (!is_bracketed && contains(server.host, ":"))) {
    table.refuse("address", R"('address' takes a host and a port, as in "10.0.0.5:8080")");
  }
  if (is_bracketed) server.host = server.host.substr(1, server.host.size() - 2);
  server.port = static_cast<int>(port);
}

ServiceServer read_server(const TomlTable& table) {
  require_known_keys(table, "in [server]");
  ServiceServer server{
      .name = read_name(table),
      .kind = read_server_kind(table),
      .start = read_shell_line(table, "start"),
      .ready = read_shell_line(table, "ready"),
      .timeout_seconds = table.whole_number("timeout", 1, longest_seconds).value_or(0)};
  const std::string key = name_of(server.kind);
  if (server.is_existing())
    server.existing = server.kind == ServerKind::pid_file ? table.text(key) : read_word(table, key);
  read_address(table, server);
  return server;
}

std::vector<ServiceServer> read_servers(const TomlTable& top) {
  std::vector<ServiceServer> servers;
  for (const auto& table : top.tables("server")) {
    const ServiceServer server = read_server(table);
    const std::string variable = server.port_variable();
    if (!variable.empty() && (variable.front() < 'A' || variable.front() > 'Z')) {
      table.refuse("name", "a server's name makes a variable, so it must start with A to Z");
    }
    if (!variable.empty() &&
        std::ranges::count(servers, variable, &ServiceServer::port_variable) > 0) {
      table.refuse("name", fmt::format("a second server's port would be called {}", variable));
    }
    servers.push_back(server);
  }
  return servers;
}

Direction read_direction(const TomlTable& table, std::vector<ProfileNote>& notes) {
  const std::string word = table.text("direction");
  const std::string unit = table.text("unit");
  if (word == "higher") return Direction::higher;
  if (word == "lower") return Direction::lower;
  if (!word.empty()) {
    table.refuse("direction", fmt::format(R"('direction' is "higher" or "lower", not '{}'.{})",
                                          valid_text(word), suggest(word, {"higher", "lower"})));
  }
  if (unit.empty()) {
    notes.push_back({table.place("direction"),
                     R"(a lower number is taken to be better. If not, add direction = "higher".)"});
    return Direction::lower;
  }
  if (direction_of_unit(unit) == Direction::none) {
    table.refuse("unit", fmt::format(R"(the unit '{}' does not tell which is better; )"
                                     R"(add direction = "higher" or "lower")",
                                     valid_text(unit)));
  }
  return direction_of_unit(unit);
}

std::string read_pattern(const TomlTable& table, const std::string& key) {
  std::string pattern = table.text(key);
  if (const auto fault = metric_pattern_fault(pattern))
    table.refuse(key, fmt::format("'{}' {}", key, *fault));
  return pattern;
}

Metric read_metric(const TomlTable& table, bool is_first_reading, std::vector<ProfileNote>& notes) {
  require_known_keys(table, "in [[metric]]");
  require_key(table, "pattern", "[[metric]]");
  if (!is_first_reading) require_key(table, "name", "[[metric]]");
  const std::string pattern = read_pattern(table, "pattern");
  const std::string name = read_name(table);
  return {.name = name.empty() ? pattern : name,
          .pattern = pattern,
          .unit = std::string(trim(valid_text(table.text("unit")))),
          .direction = read_direction(table, notes),
          .primary = table.flag("primary").value_or(is_first_reading)};
}

std::vector<Metric> read_metrics(const TomlTable& top, bool has_parser,
                                 std::vector<ProfileNote>& notes) {
  std::vector<Metric> metrics;
  for (const auto& table : top.tables("metric")) {
    const Metric metric = read_metric(table, metrics.empty() && !has_parser, notes);
    if (std::ranges::count(metrics, metric.name, &Metric::name) > 0) {
      table.refuse("name", fmt::format("a second metric is called '{}'", metric.name));
    }
    metrics.push_back(metric);
  }
  if (!has_parser && !metrics.empty() && std::ranges::none_of(metrics, &Metric::primary)) {
    top.tables("metric").front().refuse("primary", "no metric is primary, so none gives a cost");
  }
  return metrics;
}

TomlTable load_section(const TomlTable& top) {
  const auto sections = top.tables("load");
  if (sections.empty()) top.refuse("load", "the file needs a section [load] with 'run'");
  if (sections.size() > 1) sections[1].refuse("", "a file has one [load]; make a file for each");
  require_known_keys(sections.front(), "in [load]");
  require_key(sections.front(), "run", "[load]");
  return sections.front();
}

std::string read_parser(const TomlTable& load) {
  std::string tool = load.text("parser");
  if (tool.empty() || parsers().contains(tool)) return tool;
  load.refuse("parser", fmt::format("there is no parser '{}'.{} There are: {}", valid_text(tool),
                                    suggest(tool, parser_names()), join(parser_names())));
}

std::vector<std::string> read_variables(const TomlTable& top) {
  std::vector<std::string> names = top.texts("env");
  for (const auto& name : names) {
    if (name.empty() || contains(name, "=")) {
      top.refuse("env", "'env' takes the names of variables, and no values");
    }
  }
  return names;
}

// All that decides the work and its readings, by key. A result keeps it as the test's options.
TextMap describe_service(const Service& service) {
  TextMap keys = {
      {"prepare", service.prepare},
      {"setup", service.setup},
      {"teardown", service.teardown},
      {"load.run", service.load},
      {"load.host", service.load_host},
      {"load.rate", service.rate > 0 ? std::to_string(service.rate) : ""},
      {"load.parser", service.parser},
      {"load.requests", service.request_count > 0 ? std::to_string(service.request_count)
                                                  : service.request_pattern}};
  for (std::size_t i = 0; i < service.servers.size(); ++i) {
    const ServiceServer& server = service.servers[i];
    keys[fmt::format("server.{}.name", i + 1)] = server.name;
    keys[fmt::format("server.{}.{}", i + 1, name_of(server.kind))] =
        server.is_existing() ? server.existing : server.start;
    if (server.port > 0)
      keys[fmt::format("server.{}.address", i + 1)] =
          fmt::format("{}:{}", server.host, server.port);
    keys[fmt::format("server.{}.ready", i + 1)] = server.ready;
  }
  for (std::size_t i = 0; i < service.metrics.size(); ++i) {
    const Metric& metric = service.metrics[i];
    keys[fmt::format("metric.{}", i + 1)] =
        fmt::format("{}: {} in '{}', {} is better{}", metric.name, metric.pattern, metric.unit,
                    metric.direction == Direction::higher ? "higher" : "lower",
                    metric.primary ? ", primary" : "");
  }
  std::erase_if(keys, [](const auto& entry) { return entry.second.empty(); });
  return keys;
}

std::string service_digest(const std::string& name, const Service& service) {
  std::string text = name;
  for (const auto& [key, value] : describe_service(service)) text += '\0' + key + '\0' + value;
  return id_for(text);
}

Option seconds_option(int usual) {
  Option option{.id = "seconds",
                .display_name = "DURATION",
                .range = Option::Range{.min = 1, .max = longest_seconds},
                .per_second = 1};
  option.defaults = {option.choose(std::to_string(usual))};
  option.quick = {option.choose("1")};
  return option;
}

}  // namespace

bool is_service_file(const std::filesystem::path& path) {
  return lower(path.extension().string()) == ".toml";
}

Profile read_service_file(const std::filesystem::path& file, const std::string& encoding) {
  const toml::table document = read_toml(file, encoding);
  const TomlTable top(document, file);
  require_known_keys(top, top_section);
  const TomlTable load = load_section(top);
  require_key(top, "name", "the file");
  const auto duration = load.whole_number("duration", 1, longest_seconds);
  constexpr int usual_duration = 5;
  Profile profile{
      .name = file.stem(),
      .version = "1.0.0",
      .title = read_name(top),
      .description = "A service of your own.",
      .runner = command_runner_name,
      .folder = std::filesystem::canonical(std::filesystem::absolute(file).parent_path()),
      .options = {seconds_option(duration.value_or(usual_duration))}};
  Service service{.variables = read_variables(top),
                  .prepare = read_shell_line(top, "prepare"),
                  .relocatable = top.flag("relocatable").value_or(false),
                  .servers = read_servers(top),
                  .setup = read_shell_line(top, "setup"),
                  .load = read_shell_line(load, "run"),
                  .load_host = read_word(load, "host"),
                  .rate = load.whole_number("rate", 1, highest_rate).value_or(0),
                  .warm_up_limit = load.whole_number("warmup", 0, longest_seconds),
                  .teardown = read_shell_line(top, "teardown"),
                  .parser = read_parser(load)};
  service.lasts_duration = duration || contains(service.load, "DURATION");
  if (load.holds_text("requests")) {
    service.request_pattern = read_pattern(load, "requests");
  } else {
    service.request_count =
        load.whole_number("requests", 1, std::numeric_limits<int>::max()).value_or(0);
  }
  service.metrics = read_metrics(top, !service.parser.empty(), profile.notes);
  if (service.is_timed() && !service.load_host.empty())
    load.refuse("host",
                "a load on another machine needs a parser or a metric, or ssh is timed too");
  if (service.is_timed() && service.rate > 0)
    load.refuse("rate",
                "a load at a fixed rate needs a parser or a metric, since its time is fixed");
  service.digest = service_digest(profile.title, service);
  if (service.is_timed() && service.lasts_duration) {
    profile.notes.push_back({load.place("run"),
                             "this line is timed. If it always lasts DURATION, its time can show "
                             "no cost; add a parser or a metric."});
  }
  profile.service = service;
  return profile;
}

Job make_service_job(const Profile& profile, const Choice& seconds) {
  const Service& service = profile.service.value();
  const Reading main = expected_main_reading(service);
  // Each service is a profile of its own, and so weighs as much as any other in a summary.
  Job job{.profile = std::string(service_profile_prefix) + profile.title,
          .version = profile.version,
          .title = profile.title,
          .name = profile.title,
          .runner = profile.runner,
          .folder = profile.folder,
          .options = describe_service(service),
          .arguments = fmt::format("file={} seconds={}", service.digest, seconds.value),
          .unit = main.unit,
          .direction = main.direction,
          .service = service,
          .kind = traits_of_tool(service.parser).kind};
  job.options["seconds"] = seconds.value;
  if (service.lasts_duration) {
    job.expected_seconds = static_cast<double>(job.number("seconds"));
    job.emulated_seconds = job.expected_seconds + 1;
  }
  constexpr double emulated_seconds_per_server = 10;
  job.emulated_start_seconds =
      emulated_seconds_per_server * static_cast<double>(service.servers.size());
  return job;
}

}  // namespace mitsuite
