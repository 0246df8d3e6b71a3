#include "protection/assessment.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/text.h"
#include "protection/command_line.h"

namespace mitsuite {
namespace {

std::string line_of(const State& state, const std::string& file) {
  return state.vulnerabilities.contains(file) ? state.vulnerabilities.at(file) : "";
}

bool is_affected(const State& state, const std::string& file) {
  return state.vulnerabilities.contains(file) &&
         status_of(line_of(state, file)) != Status::not_affected;
}

// These switch one field of the spectre_v2 line, which goes on saying "Mitigation".
bool switches_a_field(std::string_view token) {
  return token.starts_with("spectre_v2_user") || token.starts_with("spectre_bhi") ||
         token.starts_with("noib");
}

bool asks_off(const State& state, const std::string& file, bool field_only) {
  const std::string command_line = state.command_line.value_or("");
  if (!field_only && before(mitigations_setting(command_line), ",") == "off") return true;
  return std::ranges::any_of(command_line_tokens(command_line), [&](const std::string& token) {
    return mitigation_governed_by(token) == find_mitigation(file) && turns_off(token) &&
           (!field_only || switches_a_field(token));
  });
}

bool is_switched_off(const State& state, const std::string& file, const std::string& line) {
  const Switch position = switch_of(file, line);
  if (position == Switch::off_or_unavailable) {
    // AMD's return thunk needs no support from firmware or the hypervisor.
    return asks_off(state, file, false) ||
           (file == "retbleed" && is_affected(state, "spec_rstack_overflow"));
  }
  if (position == Switch::on && file == "spectre_v2") {
    return contains(replace_all(line, ":", ""), "IBPB disabled") || asks_off(state, file, true);
  }
  return position == Switch::off;
}

// Requests for more protection than the default, or for another kind.
std::vector<std::string> other_settings(const State& state) {
  std::vector<std::string> found;
  for (const auto& token : command_line_tokens(state.command_line.value_or(""))) {
    if (token == "--") break;
    const bool chooses =
        mitigation_governed_by(token) != nullptr && !turns_off(token) && !token.ends_with("=auto");
    if (chooses || (is_protection_parameter(token) && contains(token, "nosmt")))
      found.push_back(token);
  }
  if (found.empty() && line_of(state, "spec_store_bypass").ends_with("Bypass disabled"))
    found.emplace_back("SSBD");
  return found;
}

// Kernels ignore values that they do not know, and one switch can turn another back on.
std::optional<std::string> ignored_parameter(const std::string& parameter, const State& state) {
  const auto tokens = command_line_tokens(state.command_line.value_or(""));
  if (std::ranges::find(tokens, parameter) == tokens.end())
    return "the kernel's command line lacks " + parameter;
  if (contains(parameter, "nosmt") && !contains(parameter, "=") && state.smt == "on")
    return "SMT is still on";
  const Mitigation* mitigation = mitigation_governed_by(parameter);
  if (mitigation == nullptr || switches_a_field(parameter) ||
      !state.vulnerabilities.contains(mitigation->file)) {
    return std::nullopt;
  }
  const std::string line = line_of(state, mitigation->file);
  if (switch_of(mitigation->file, line) != (turns_off(parameter) ? Switch::on : Switch::off))
    return std::nullopt;
  return fmt::format("{} had no effect: {} reads '{}'", parameter, mitigation->file, line);
}

}  // namespace

Assessment assess(const State& state) {
  Assessment result;
  for (const auto& [file, line] : state.vulnerabilities) {
    if (switch_of(file, line) == Switch::on) result.on.push_back(file);
    if (is_switched_off(state, file, line)) result.off.push_back(file);
  }
  const auto conclude = [&](const char* configuration, std::string reason) {
    result.configuration = configuration;
    result.reason = std::move(reason);
    return result;
  };
  if (state.vulnerabilities.empty())
    return conclude("unknown", "the kernel does not report its protections");
  const bool says_off = before(mitigations_setting(state.command_line.value_or("")), ",") == "off";
  if (says_off && !result.on.empty()) {
    return conclude("custom",
                    "the command line says mitigations=off, yet these are on: " + join(result.on));
  }
  if (!result.on.empty() && !result.off.empty()) {
    return conclude("custom", fmt::format("off: {}; on: {}", join(result.off), join(result.on)));
  }
  if (!result.off.empty()) return conclude("off", "every switchable protection is off");
  if (says_off)
    return conclude("off", "the command line says so, and this processor has nothing to switch");
  if (const auto settings = other_settings(state); !settings.empty()) {
    return conclude("custom", "these are not the kernel's defaults: " + join(settings));
  }
  if (!result.on.empty())
    return conclude("default", "these protections are on: " + join(result.on));
  if (state.command_line)
    return conclude("default", "nothing is switched off, and nothing here can be");
  return conclude(
      "unknown",
      "these lines read the same with protections on and off; the command line would tell");
}

std::optional<std::string> label_mismatch(const Configuration& configuration, const State& state) {
  const Assessment found = assess(state);
  // Kernels before 4.15 report nothing. If we booted one ourselves, its command line is all there
  // is to check.
  const bool unreported = state.vulnerabilities.empty() && !configuration.parameters.empty();
  if (!unreported && (configuration.name == "off" || configuration.name == "default")) {
    if (found.configuration == configuration.name) return std::nullopt;
    return fmt::format("the state is '{}': {}", found.configuration, found.reason);
  }
  for (const auto& parameter : configuration.parameters) {
    if (auto problem = ignored_parameter(parameter, state)) return problem;
  }
  const bool all_off = configuration.parameters == std::vector<std::string>{"mitigations=off"};
  if (all_off && !found.on.empty()) return found.reason;
  return std::nullopt;
}

}  // namespace mitsuite
