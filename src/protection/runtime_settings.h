#pragma once

#include <string>
#include <string_view>
#include <vector>

// The protections that can be switched without a reboot.
namespace mitsuite {

struct RuntimeSetting {
  std::string name;
  std::vector<std::string> values;
  std::string path;  // Empty for one that is set per process, through prctl.
  int prctl_feature = 0;
};

const std::vector<RuntimeSetting>& runtime_settings();

// "smt=off" for "nosmt", "ssbd=on" for "ssbd". Throws InputError for an unknown setting or value.
std::string runtime_token(std::string_view typed);
const RuntimeSetting& setting_of(std::string_view token);

// What `off` means on this kernel: each of Red Hat's switches that it has, at 0.
std::vector<std::string> runtime_off_settings();

}  // namespace mitsuite
