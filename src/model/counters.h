#pragma once

#include <map>
#include <string>

namespace mitsuite {

// What the whole machine did during a trial, by name: "steal_seconds", "context_switches" and so
// on.
using Counters = std::map<std::string, double>;
// From --explain's untimed pass; already a rate, for each second and core.
inline constexpr const char* system_call_rate = "system_call_rate";
// The processor time that programs other than ours used during the trial.
inline constexpr const char* foreign_cpu_seconds = "foreign_cpu_seconds";
// For a timed command: how much of its time it takes to start a shell that does nothing.
inline constexpr const char* launch_seconds = "launch_seconds";
// For a user's load: the requests or transactions that its tool counted.
inline constexpr const char* operation_count = "operations";
// Into how many turns the trial was cut; absent if it ran whole.
inline constexpr const char* turn_count = "turns";

}  // namespace mitsuite
