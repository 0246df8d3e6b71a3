#pragma once

#include <string>

#include "protection/runtime_settings.h"

// The protections that prctl switches for one process and all that it starts.
namespace mitsuite {

// Why turning the setting on would fail or change nothing; empty if it would work.
std::string process_setting_obstacle(const RuntimeSetting& setting);

// `token` is a runtime setting such as "ssbd=on". Throws Failure unless it comes on.
void turn_on_for_this_process(const std::string& token);

}  // namespace mitsuite
