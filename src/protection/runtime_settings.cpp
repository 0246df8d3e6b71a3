#include "protection/runtime_settings.h"

#include <fmt/format.h>
#include <sys/prctl.h>

#include <algorithm>

#include "host/files.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {

const std::vector<RuntimeSetting>& runtime_settings() {
  static const std::vector<RuntimeSetting> table = {
      {"ssbd", {"on"}, "", PR_SPEC_STORE_BYPASS, "Speculation_Store_Bypass"},
      {"stibp", {"on"}, "", PR_SPEC_INDIRECT_BRANCH, "SpeculationIndirectBranch"},
      // Never "forceoff", which cannot be undone.
      {"smt", {"off", "on"}, "/sys/devices/system/cpu/smt/control"},
      {"l1d_flush",
       {"always", "cond", "never"},
       "/sys/module/kvm_intel/parameters/vmentry_l1d_flush"},
      // Red Hat Enterprise Linux 6 and 7.
      {"pti", {"0", "1"}, "/sys/kernel/debug/x86/pti_enabled"},
      {"ibrs", {"0", "1", "2", "3", "4"}, "/sys/kernel/debug/x86/ibrs_enabled"},
      {"ibpb", {"0", "1", "2"}, "/sys/kernel/debug/x86/ibpb_enabled"},
      {"retp", {"0", "1", "2"}, "/sys/kernel/debug/x86/retp_enabled"},
      {"ssbd_enabled", {"0", "1", "2", "3"}, "/sys/kernel/debug/x86/ssbd_enabled"}};
  return table;
}

const RuntimeSetting& setting_of(std::string_view token) {
  std::vector<std::string> names;
  for (const auto& setting : runtime_settings()) {
    if (setting.name == before(token, "=")) return setting;
    names.push_back(setting.name);
  }
  throw InputError(fmt::format("'{}' cannot be set without a reboot. The runtime route has: {}",
                               token, join(names)));
}

std::string runtime_token(std::string_view typed) {
  std::string token =
      typed == "nosmt" ? "smt=off" : std::string(typed) + (contains(typed, "=") ? "" : "=on");
  const RuntimeSetting& setting = setting_of(token);
  if (std::ranges::count(setting.values, after(token, "=")) == 0) {
    throw InputError(
        fmt::format("on the runtime route, '{}' takes: {}", setting.name, join(setting.values)));
  }
  return token;
}

std::vector<std::string> per_process_settings(const std::vector<Configuration>& configurations) {
  std::vector<std::string> names;
  for (const auto& setting : runtime_settings()) {
    const auto turns_it_on = [&](const Configuration& configuration) {
      return std::ranges::count(configuration.parameters, setting.name + "=on") > 0;
    };
    if (setting.path.empty() && std::ranges::any_of(configurations, turns_it_on))
      names.push_back(setting.name);
  }
  return names;
}

std::vector<std::string> runtime_off_settings() {
  std::vector<std::string> tokens;
  for (const auto& setting : runtime_settings()) {
    if (setting.values.front() == "0" && !read_if_present(setting.path).empty())
      tokens.push_back(setting.name + "=0");
  }
  return tokens;
}

}  // namespace mitsuite
