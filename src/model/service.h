#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/enum_names.h"
#include "model/reading.h"

namespace mitsuite {

// A number that the load prints.
struct Metric {
  std::string name;
  std::string pattern;  // In RE2's syntax, with a group around the number.
  std::string unit;
  Direction direction = Direction::lower;
  bool primary = false;
};

// How a service file names a server: by the key of this name.
enum class ServerKind { start, unit, container, pid_file };
constexpr auto enum_names(ServerKind /*unused*/) {
  return std::array{"start", "unit", "container", "pid_file"};
}

struct ServiceServer {
  std::string name;  // Gives it a port of its own. May be empty.
  ServerKind kind = ServerKind::start;
  std::string start;     // The line that starts it; or else,
  std::string existing;  // the unit, container or pid file of one that is already there.
  std::string host;      // Where it listens, if the file says.
  int port = 0;
  std::string ready;        // If empty, it is ready once its port accepts a connection.
  int timeout_seconds = 0;  // For getting ready; 0 for the usual time.

  // "DB_PORT" for the server "db"; empty if it has no name.
  std::string port_variable() const;
  // mitsuite never starts, stops or pauses such a server.
  bool is_existing() const { return kind != ServerKind::start; }
};

// A workload of the user's own, from a service file or from --command. Each line is for /bin/sh,
// and is empty if there is none.
struct Service {
  std::string digest;  // Of all that its file says about the work. Empty for --command.
  std::vector<std::string> variables;  // The names of those that are passed on to its lines.
  std::string prepare;
  bool relocatable = false;            // What `prepare` makes works at any path.
  std::vector<ServiceServer> servers;  // In the order in which they start.
  std::string setup;
  std::string load;
  std::string load_host;  // Where the load runs, as ssh names it; empty for this machine.
  int rate = 0;           // The requests a second that the load holds; 0 for as many as it can.
  std::optional<int> warm_up_limit;  // In seconds, if the file gives one.
  std::string teardown;
  bool lasts_duration = false;  // The load runs for $DURATION seconds.
  std::string parser;           // One of parsers(); empty for none.
  std::vector<Metric> metrics;
  // How many requests a trial makes, where no parser counts them: a number, or else the pattern
  // that finds it in the load's output.
  int request_count = 0;
  std::string request_pattern;

  bool has_file() const { return !digest.empty(); }
  bool is_timed() const { return parser.empty() && metrics.empty(); }
  std::vector<std::string> all_lines() const;
  // PORT, and the variable of each server that has a name.
  std::vector<std::string> port_variables() const;
  // Whether mitsuite itself gives the lines of a service file this variable.
  bool is_given(const std::string& variable) const;
};

inline constexpr const char* command_profile = "command";
inline constexpr std::string_view service_profile_prefix = "service ";
inline constexpr std::size_t longest_test_name = 60;
// What a --command's test is called unless --test names it: the start of its line.
std::string name_from_line(const std::string& line);

}  // namespace mitsuite
