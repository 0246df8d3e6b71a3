#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/counters.h"
#include "model/job.h"

namespace mitsuite {

// What the kernel reports about its protections.
struct State {
  std::string kernel;
  std::optional<std::string> command_line;  // Unknown for a saved dump.
  TextMap vulnerabilities;                  // File name to content.
  std::string smt;
  TextMap process_flags;  // The Speculation lines of /proc/self/status.
  TextMap switches;       // The kernel settings that the runtime route can change, by file name.

  bool operator==(const State&) const = default;
};

// Marks a configuration that has all protections on but one.
struct LoneSwitch {
  std::string name;
  std::string within;  // Another switch that also turns this one off, if any.

  bool operator==(const LoneSwitch&) const = default;
};

// A named request for a state.
struct Configuration {
  std::string name;
  std::vector<std::string>
      parameters;      // For the kernel's command line; on the runtime route, its settings.
  std::string kernel;  // Empty for the route's own.
  std::optional<LoneSwitch> lone_switch;
  std::string release;  // If set, no trial is stored under any other kernel release.
};

// Keys of Visit::facts.
namespace fact {
inline constexpr const char* processor = "processor";
inline constexpr const char* vendor = "vendor";
inline constexpr const char* cores = "cores";
inline constexpr const char* load_cores = "cores that the load is sized for";
inline constexpr const char* memory = "memory";
inline constexpr const char* board = "board";
inline constexpr const char* microcode = "microcode";
inline constexpr const char* governor = "governor";
inline constexpr const char* clocksource = "clocksource";
// After its name, where a program cannot read the clock by itself.
inline constexpr const char* slow_clock_suffix = ", by system call";
inline constexpr const char* os = "os";
inline constexpr const char* architecture = "architecture";
inline constexpr const char* virtualization = "virtualization";  // "none" on bare metal.
inline constexpr const char* filesystem = "scratch filesystem";
inline constexpr const char* host_processor = "host processor";
inline constexpr const char* version_suffix = " version";  // After a tool's name.
}  // namespace fact

// Another program's System element, kept word for word so that a merge loses nothing.
struct ForeignSystem {
  std::string identifier, hardware, software, user, timestamp, client_version, notes, json, cost;

  bool operator==(const ForeignSystem&) const = default;
};

// Where a visit's machine and configuration names came from.
enum class Naming {
  stated,    // By the run, or by the file.
  inferred,  // Worked out from another program's identifier, which a merge therefore keeps.
  labelled,  // By --label, which settles any doubt.
};

// Visit::route of what mitsuite did not measure itself. It stays through a merge.
inline constexpr const char* sheet_route = "csv";
inline constexpr const char* import_route = "import";

// One entry into a configuration, usually a boot.
struct Visit {
  std::string id;
  std::string machine;
  std::string configuration;
  std::string campaign;
  int round = 0;  // From 1; 0 outside rounds.
  std::string route;
  std::string started;  // UTC, "YYYY-MM-DD HH:MM:SS"; empty if unknown.
  int sequence = 0;     // Orders visits that have no time; 0 if unknown.
  bool emulated = false;
  State state;
  std::optional<State> host_state;  // For a guest.
  TextMap facts;
  std::optional<ForeignSystem> foreign;
  Naming naming = Naming::stated;
  std::optional<LoneSwitch> lone_switch;
  bool dropped = false;  // Its switch changed no state, so it has no trials.
  // With --precision, the rounds from whose spread the campaign's length was decided.
  int first_stage = 0;
  std::uint32_t seed = 0;   // From which the campaign drew its order.
  double turn_seconds = 0;  // The length of its turns; 0 if it took none.
  // Where a round is measured in pairs, both visits of a pair have the index of the configuration
  // that is not the baseline. Else 0.
  int pair = 0;
  std::vector<std::string> tags;  // From `result tag`.
  std::string exclusion;          // Why `result drop` took it out of all figures; else empty.
  bool quick = false;             // Of a run with --quick.
  bool uploaded = false;          // It came through `upload`, which replaces its ids and names.
  // Its place among the result's visits, from 1, which a wrong clock does not change; 0 if unknown.
  int order = 0;

  // These are not stored, but set by find_runs().
  std::size_t run = 0;  // In Result::runs.
  std::string
      version;  // Where the machine was measured before and after an update: "kernel 6.1.0-9".

  // "web", or "web (kernel 6.1.0-9)". Only the visits of one such name are compared.
  std::string versioned_machine() const {
    return version.empty() ? machine : machine + " (" + version + ")";
  }
  std::string label() const { return versioned_machine() + ": " + configuration; }
  std::string fact(const std::string& key) const {
    const auto found = facts.find(key);
    return found == facts.end() ? std::string() : found->second;
  }
  bool operator==(const Visit&) const = default;
};

// What identifies a job's work beyond its name and options: a digest for each part of it. The parts
// are "folder" (where a command runs), "profile" (a profile's files), "service" (a service file),
// and each script under the name that the command gives it. A part that is absent is unknown, which
// is no difference.
using WorkIdentity = TextMap;
inline constexpr const char* folder_part = "folder";
inline constexpr const char* profile_part = "profile";
inline constexpr const char* service_part = "service";

// Whether a change of this part is a new build of the work. An edited service file is another test.
inline bool is_part_of_build(const std::string& part) {
  return part != folder_part && part != service_part;
}

// What a trial's time went to.
struct Usage {
  double cpu_seconds = 0;        // Of all the job's processes.
  double disk_wait_seconds = 0;  // Of the whole machine.
};

// One timed execution of a job. It has readings or an error, never both.
struct Trial {
  std::string visit;
  std::size_t job = 0;  // Its place in the plan.
  int number = 0;       // From 1, within its round and configuration.
  std::vector<Reading> readings;
  std::string error;
  double seconds = 0;
  Counters counters;
  std::string log;
  double clock = 0;  // Seconds that the campaign had taken by its end.
  WorkIdentity work;
  std::optional<Usage> usage;  // Only while a job's turns are being checked.
  bool is_discarded = false;   // It ran in turns that its job later gave up. Not stored.
};

}  // namespace mitsuite
