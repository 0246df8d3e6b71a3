#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "protection/runtime_settings.h"

// The protections that prctl switches for one process and all that it starts.
namespace mitsuite {

// Why turning the setting on would fail or change nothing; empty if it would work.
std::string process_setting_obstacle(const RuntimeSetting& setting);

// `token` is a runtime setting such as "ssbd=on". Throws Failure unless it comes on.
void turn_on_for_this_process(const std::string& token);

// How a thread differs from this process in a per-process protection, as a clause; nothing if it
// does not, or has ended.
std::optional<std::string> protection_difference(const std::string& name, pid_t thread);

}  // namespace mitsuite
