#pragma once

#include <map>
#include <string>

namespace mitsuite {

// What was observed around a trial, by name. Those of the whole machine are "steal_seconds",
// "context_switches" and so on.
using Counters = std::map<std::string, double>;
// From --explain's untimed pass; already a rate, for each second and core.
inline constexpr const char* system_call_rate = "system_call_rate";
// The processor time that programs other than ours used during the trial.
inline constexpr const char* foreign_cpu_seconds = "foreign_cpu_seconds";
// For a timed command: how much of its time it takes to start a shell that does nothing.
inline constexpr const char* launch_seconds = "launch_seconds";
// Into how many turns the trial was cut; absent if it ran whole.
inline constexpr const char* turn_count = "turns";

// On a job's trials after it gave up turns: how many earlier ones were discarded for that.
inline constexpr const char* discarded_trials = "discarded_trials";

// A workload gives these for its load, as far as it knows them.
inline constexpr const char* operation_count = "operations";       // Requests or transactions.
inline constexpr const char* load_threads_count = "load_threads";  // 1 is assumed.
inline constexpr const char* fixed_rate_mark = "fixed_rate";       // Present if the load was paced.
// For a user's load that states no fixed rate: how much of their time its connections waited for an
// answer, or else a mark that its output does not show that.
inline constexpr const char* waiting_share = "waiting_share";
inline constexpr const char* waiting_unknown_mark = "waiting_unknown";
// Below this share the load mostly paused, so its rate is its own and says little of the server.
inline constexpr double least_waiting_share = 1.0 / 3;
// Present if the load ran on another machine, with its processor time there.
inline constexpr const char* remote_cpu_seconds = "remote_cpu_seconds";

// For a job with a server: how long the load ran, and the processor time that was used meanwhile.
inline constexpr const char* seconds_of_load = "load_seconds";
inline constexpr const char* load_cpu_seconds = "load_cpu_seconds";
inline constexpr const char* server_cpu_seconds = "server_cpu_seconds";          // Of all servers.
inline constexpr const char* busiest_thread_seconds = "busiest_thread_seconds";  // Of any server.
// Present if the server and the load each had processors of their own.
inline constexpr const char* pinned_mark = "pinned";
// Present if the server or the load was not one of our own processes.
inline constexpr const char* outside_mark = "outside";
// What the servers would have used in that time with no load, if that was measured.
inline constexpr const char* idle_cpu_seconds = "idle_cpu_seconds";
// Where there are several servers. They are numbered from 1, in the order of their start.
inline std::string cpu_seconds_of_server(std::size_t number) {
  return "server_" + std::to_string(number) + "_cpu_seconds";
}

// With the first trial after a warm-up.
inline constexpr const char* warm_up_seconds = "warm_up_seconds";
// Present if the warm-up reached its limit while the score still improved.
inline constexpr const char* unsettled_mark = "unsettled";

}  // namespace mitsuite
