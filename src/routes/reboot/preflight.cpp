#include "routes/reboot/preflight.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

#include "model/errors.h"
#include "protection/assessment.h"
#include "protection/command_line.h"
#include "protection/settings.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// The entries copy this boot's command line. With these words the unit would never start.
void check_boot_reaches_unit(const State& usual) {
  const std::set<std::string> rescue_words = {"single", "rescue", "emergency", "s", "S", "1", "-b"};
  for (const auto& token : command_line_tokens(usual.command_line.value_or(""))) {
    const bool other_target = token.starts_with("systemd.unit=") &&
                              !token.ends_with("=multi-user.target") &&
                              !token.ends_with("=graphical.target");
    if (other_target || rescue_words.contains(token)) {
      throw InputError(fmt::format(
          "with '{}' on the kernel's command line, nothing would go on after a reboot", token));
    }
  }
}

// A boot with this kernel and these protection parameters will be in the present state.
void check_label_if_known(const Configuration& configuration, const BootEntry& entry,
                          const State& usual) {
  const State planned{.command_line = entry.command_line};
  const bool like_this_boot = entry.release == usual.kernel &&
                              protection_parameters_of(planned) == protection_parameters_of(usual);
  if (!like_this_boot) return;
  if (const auto mismatch = label_mismatch(configuration, usual)) {
    throw InputError(fmt::format(
        "a boot into '{}' would be like this one, and no trial could be stored under that name: {}",
        configuration.name, *mismatch));
  }
}

// What a boot is open to without a parameter that asked for more protection.
std::vector<std::string> reopened_without(const std::string& parameter, const State& usual) {
  std::vector<std::string> threats;
  const Mitigation* mitigation = mitigation_governed_by(parameter);
  if (mitigation != nullptr && !turns_off(parameter)) {
    const auto line = usual.vulnerabilities.find(mitigation->file);
    const bool affected =
        line == usual.vulnerabilities.end() || status_of(line->second) != Status::not_affected;
    if (affected) threats = mitigation->cves;
  }
  if (asks_for_nosmt(parameter) || parameter.starts_with("l1tf=full"))
    threats.emplace_back("attacks between the threads of a core");
  return threats;
}

// `default` means the kernel's defaults, so every entry starts without the machine's own settings.
std::vector<std::string> dropped_settings_risks(const Plan& plan, const State& usual) {
  std::map<std::vector<std::string>, std::vector<std::string>> names_by_dropped;
  for (const Configuration& configuration : plan.configurations) {
    std::vector<std::string> dropped = protection_parameters_of(usual);
    std::erase_if(dropped, [&](const std::string& parameter) {
      return std::ranges::count(configuration.parameters, parameter) > 0;
    });
    if (!dropped.empty()) names_by_dropped[dropped].push_back("'" + configuration.name + "'");
  }
  std::vector<std::string> risks;
  for (const auto& [dropped, names] : names_by_dropped) {
    std::set<std::string> threats;
    for (const std::string& parameter : dropped)
      std::ranges::copy(reopened_without(parameter, usual), std::inserter(threats, threats.end()));
    std::string& text = risks.emplace_back(fmt::format(
        "The boots into {} leave out this machine's own {}.", join(names), join(dropped, " ")));
    if (!threats.empty())
      text += fmt::format(" That weakens it against: {}.", join({threats.begin(), threats.end()}));
  }
  return risks;
}

std::optional<std::string> exposure_risk(const Configuration& configuration, const State& usual) {
  // What another kernel protects against is known only once it has booted.
  const bool has_own_kernel = !configuration.kernel.empty();
  const Effects effects = predict_effects(
      has_own_kernel ? std::vector<std::string>{"mitigations=off"} : configuration.parameters,
      usual);
  if (effects.weakenings.empty()) return std::nullopt;
  std::string state = "has less protection";
  if (is_as_open_as_off(effects, usual))
    state = configuration.name == "off" ? "has no protection" : "is as open as with 'off'";
  if (has_own_kernel) state = "may have no protection, depending on that kernel";
  return fmt::format("During the boots into '{}', this machine {}. {} ({})", configuration.name,
                     state, join(effects.opens(), " "), join(effects.cves()));
}

// A distribution may have taken the fix into one of these, so the user decides.
bool may_ignore_off_for_bhb(const Configuration& configuration, const State& usual) {
  const auto line = usual.vulnerabilities.find("spectre_v2");
  return configuration.kernel.empty() &&
         std::ranges::count(configuration.parameters, "mitigations=off") > 0 &&
         line != usual.vulnerabilities.end() && contains(line->second, ", BHB") &&
         ::strverscmp(usual.kernel.c_str(), "6.18") >= 0 &&
         ::strverscmp(usual.kernel.c_str(), "7.3") < 0;
}

// Known only if the present boot is a default one.
void refuse_if_without_effect(const Configuration& configuration, const State& usual) {
  // One who defines the default a second time wants to see the noise between boots.
  const bool is_control = configuration.parameters == std::vector<std::string>{"mitigations=auto"};
  if (is_control || assess(usual).label != EarnedLabel::default_boot) return;
  if (const auto reason = predict_no_effect(configuration, usual)) {
    throw InputError(fmt::format("the boots into '{}' would be no different from 'default': {}",
                                 configuration.name, *reason));
  }
}

}  // namespace

std::map<std::string, BootEntry> checked_boot_entries(const Plan& plan, const State& usual,
                                                      const Loader& loader,
                                                      const HostPaths& paths) {
  if (!boot_token(usual).empty())
    throw InputError("this boot belongs to an earlier run; reboot first");
  check_boot_reaches_unit(usual);
  std::map<std::string, BootEntry> entries;
  for (const auto& configuration : plan.configurations) {
    const BootEntry entry = resolve_boot_entry(configuration, usual, paths);
    check_label_if_known(configuration, entry, usual);
    refuse_if_without_effect(configuration, usual);
    loader.check(with_boot_token(entry, "check"));
    entries[configuration.name] = entry;
  }
  return entries;
}

std::vector<std::string> reboot_risks(const Plan& plan, const State& usual) {
  const int boots = std::max(1, plan.rounds) * static_cast<int>(plan.configurations.size()) + 1;
  std::vector<std::string> risks = {
      fmt::format("This machine will reboot {}{} times{}, starting once the data is prepared, and "
                  "is then back in its usual boot.",
                  plan.budget_seconds > 0 ? "up to " : "", boots,
                  plan.precision_percent > 0 ? " or more" : ""),
      "During those boots, timers for automatic updates and other upkeep are stopped."};
  if (plan.in_guest) {
    risks.emplace_back(
        "The workloads run in a virtual machine that mitsuite starts, and the host and that guest "
        "get the same configuration. The host's own guests go down at each reboot. Any that start "
        "by themselves then run with that boot's protections, and disturb the trials, so move them "
        "away or turn their autostart off.");
  }
  for (const auto& configuration : plan.configurations) {
    if (const auto opened = exposure_risk(configuration, usual)) risks.push_back(*opened);
    if (may_ignore_off_for_bhb(configuration, usual)) {
      risks.push_back(fmt::format(
          "THE RUN WILL PROBABLY FAIL: on arm64, kernels 6.18 to 7.2 ignore mitigations=off for "
          "BHB. Unless {} has the fix, commit 2f6fc0612607, it ends at its first boot into '{}'.",
          usual.kernel, configuration.name));
    }
  }
  std::ranges::copy(dropped_settings_risks(plan, usual), std::back_inserter(risks));
  if (const auto own = protection_parameters_of(usual); !own.empty()) {
    risks.push_back(fmt::format(
        "'default' means the kernel's defaults. To measure this machine's own settings, add "
        "--define {} and name it in --configs.",
        shell_quote("usual=" + join(own, " "))));
  }
  return risks;
}

}  // namespace mitsuite
