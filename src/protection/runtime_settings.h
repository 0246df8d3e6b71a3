#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/visit.h"

// The protections that can be switched without a reboot.
namespace mitsuite {

struct RuntimeSetting {
  std::string name;
  std::vector<std::string> values;
  std::string path;  // Empty for one that is set per process, through prctl.
  int prctl_feature = 0;
  std::string status_field;  // For those, the line of /proc/PID/status that shows it.
};

const std::vector<RuntimeSetting>& runtime_settings();

// "smt=off" for "nosmt", "ssbd=on" for "ssbd". Throws InputError for an unknown setting or value.
std::string runtime_token(std::string_view typed);
const RuntimeSetting& setting_of(std::string_view token);

// The names of the per-process settings that any of these configurations turns on.
std::vector<std::string> per_process_settings(const std::vector<Configuration>& configurations);

// What `off` means on this kernel: each of Red Hat's switches that it has, at 0.
std::vector<std::string> runtime_off_settings();

}  // namespace mitsuite
