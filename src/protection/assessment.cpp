#include "protection/assessment.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "protection/attack_vectors.h"
#include "protection/command_line.h"
#include "text/text.h"

namespace mitsuite {
namespace {

using FileSet = std::set<std::string>;

// The vulnerability files, sorted by what their protection does and why.
struct Findings {
  FileSet on;
  FileSet switched_off;  // By the command line or at run time, in whole or in part.
  FileSet left_off;      // Off, with no request for that in sight.
  FileSet unavailable;   // Off or not on offer, with no request in sight.
  FileSet narrowed;      // See VectorRule::only_narrows.
};

struct LabelVerdict {
  EarnedLabel label;
  std::string reason;
};

std::string listed(const FileSet& files) { return join({files.begin(), files.end()}); }

bool says_mitigations_off(const State& state) {
  return before(mitigations_setting(state.command_line.value_or("")), ",") == "off";
}

// These switch one field of the spectre_v2 line, which goes on saying "Mitigation".
bool switches_a_field(std::string_view token) {
  return token.starts_with("spectre_v2_user") || token.starts_with("spectre_bhi") ||
         token.starts_with("noib") || token == "nospectre_bhb";
}

// The tokens of the command line that turn off this file's protection, or a part of it.
std::vector<std::string> off_requests(const State& state, const std::string& file) {
  // Those after "--" count too: the kernel finds some, such as nospectre_v2, anywhere in the line.
  auto tokens = command_line_tokens(state.command_line.value_or(""));
  std::erase_if(tokens, [&](const std::string& token) {
    const Mitigation* governed = mitigation_governed_by(token);
    if (governed == nullptr || !turns_off(token)) return true;
    // On POWER the l1tf line is a copy of the meltdown line.
    const bool is_copy = file == "l1tf" && governed->file == "meltdown" &&
                         vulnerability_line(state, file) == vulnerability_line(state, "meltdown");
    return governed->file != file && !is_copy;
  });
  return tokens;
}

// Whether a line that reads off has a switch that can be written while the kernel runs.
bool has_runtime_switch(const State& state, const std::string& file) {
  if (file == "l1tf") return line_says(vulnerability_line(state, file), {"vmx vulnerable"});
  if (file == "spectre_v2") return state.switches.contains("retp_enabled");
  // Red Hat's switches are in debugfs, which only root can read, so the release counts too.
  const bool red_hat = state.switches.contains("pti_enabled") || contains(state.kernel, ".el6") ||
                       contains(state.kernel, ".el7");
  return red_hat && file == "meltdown";
}

void add_line_findings(Findings& found, const State& state, const std::string& file) {
  const std::string line = vulnerability_line(state, file);
  const Switch position = switch_of(file, line);
  if (position == Switch::fixed) return;
  const auto requests = off_requests(state, file);
  if (position == Switch::on) {
    found.on.insert(file);
    if (file != "spectre_v2") return;
    if (std::ranges::any_of(requests, switches_a_field)) {
      found.switched_off.insert(file);
    } else if (line_says(line, {"ibpb disabled"})) {
      found.left_off.insert(file);
    }
    return;
  }
  // AMD's return thunk needs no support from firmware or the hypervisor.
  const bool always_available = file == "retbleed" && is_affected(state, "spec_rstack_overflow");
  if (says_mitigations_off(state) || !requests.empty() || has_runtime_switch(state, file)) {
    found.switched_off.insert(file);
  } else if (position == Switch::off || always_available) {
    found.left_off.insert(file);
  } else {
    found.unavailable.insert(file);
  }
}

// The protections that the command line's opt-outs have turned off, as far as the lines show.
std::vector<VectorRule> opt_out_effects(const State& state) {
  auto rules = rules_triggered(opt_outs_in(state.command_line.value_or("")), state);
  std::erase_if(rules, [&](const VectorRule& rule) {
    // A line that is plainly off outweighs the release, since distributions backport.
    const bool plainly_off =
        switch_of(rule.file, vulnerability_line(state, rule.file)) == Switch::off;
    return !rule.shows_off(state) || (ignores_opt_outs(state) && !plainly_off);
  });
  return rules;
}

Findings gather_findings(const State& state) {
  Findings found;
  for (const auto& [file, line] : state.vulnerabilities) add_line_findings(found, state, file);
  if (kpti_is_on(state)) found.on.insert("meltdown");
  for (const auto& rule : opt_out_effects(state))
    (rule.only_narrows ? found.narrowed : found.switched_off).insert(rule.file);
  for (const auto& file : found.switched_off) {
    found.left_off.erase(file);
    found.unavailable.erase(file);
  }
  return found;
}

// `nosmt` was in vain: the kernel saw no need for it, or there are no sibling threads.
std::optional<std::string> why_nosmt_failed(const State& state) {
  if (smt_is_on(state)) return "SMT is still on";
  if (state.smt == "notsupported" || state.smt == "notimplemented")
    return "this machine has no SMT";
  return std::nullopt;
}

// Requests for more protection than the default, or for another kind.
std::vector<std::string> other_settings(const State& state) {
  std::vector<std::string> found;
  for (const auto& token : command_line_tokens(state.command_line.value_or(""))) {
    if (token == "--") break;
    const bool chooses =
        mitigation_governed_by(token) != nullptr && !turns_off(token) && !token.ends_with("=auto");
    if (chooses || (asks_for_nosmt(token) && !why_nosmt_failed(state))) found.push_back(token);
  }
  if (!found.empty()) return found;
  // With no such token, these were set at run time, or the command line is not known.
  if (vulnerability_line(state, "spec_store_bypass").ends_with("Bypass disabled"))
    found.emplace_back("SSBD");
  if (line_says(vulnerability_line(state, "l1tf"), {"vmx cache flushes"}))
    found.emplace_back("an L1D flush on every entry to a guest");
  if (state.smt == "off" || state.smt == "forceoff") found.emplace_back("SMT off");
  return found;
}

FileSet all_off(const Findings& found) {
  FileSet files = found.switched_off;
  files.insert(found.left_off.begin(), found.left_off.end());
  files.insert(found.narrowed.begin(), found.narrowed.end());
  return files;
}

// With no protection running, `off` still needs evidence that a default boot would not show.
std::optional<LabelVerdict> judge_unprotected(const State& state, const Findings& found) {
  const bool proven = std::ranges::any_of(state.vulnerabilities, [&](const auto& entry) {
    const auto& [file, line] = entry;
    const bool off_on_request =
        found.switched_off.contains(file) && switch_of(file, line) == Switch::off;
    return off_on_request || proves_switched_off(file, line);
  });
  const bool all_requested =
      !found.switched_off.empty() && found.left_off.empty() && found.unavailable.empty();
  if (proven || all_requested)
    return LabelVerdict{EarnedLabel::off, "every switchable protection is off"};
  if (says_mitigations_off(state)) {
    return LabelVerdict{EarnedLabel::off,
                        "the command line says so, and this processor has nothing to switch"};
  }
  if (state.command_line || !found.switched_off.empty()) return std::nullopt;
  return LabelVerdict{
      EarnedLabel::unknown,
      "these lines can read the same with protections on and off; the command line would tell"};
}

// The known causes of a protection that outlasts mitigations=off.
std::string why_still_on(const State& state) {
  std::string causes;
  if (kpti_is_on(state)) causes += "; KASLR keeps KPTI on unless the command line also has kpti=0";
  if (contains(vulnerability_line(state, "spectre_v2"), ", BHB")) {
    causes +=
        "; some arm64 kernels from about 6.18 ignore mitigations=off for BHB, so use one that has "
        "the fix, commit 2f6fc0612607";
  }
  return causes;
}

LabelVerdict judge_state(const State& state, const Findings& found) {
  if (state.vulnerabilities.empty())
    return {EarnedLabel::unknown, "the kernel does not report its protections"};
  if (found.on.empty()) {
    if (const auto verdict = judge_unprotected(state, found)) return *verdict;
  }
  if (says_mitigations_off(state)) {
    return {EarnedLabel::custom, "the command line says mitigations=off, yet these are on: " +
                                     listed(found.on) + why_still_on(state)};
  }
  const bool may_be_switched_off = !state.command_line && !found.left_off.empty();
  if (!found.switched_off.empty() || may_be_switched_off) {
    return {EarnedLabel::custom, fmt::format("off: {}; on: {}", listed(all_off(found)),
                                             found.on.empty() ? "none" : listed(found.on))};
  }
  if (const auto settings = other_settings(state); !settings.empty())
    return {EarnedLabel::custom, "these are not the kernel's defaults: " + join(settings)};
  if (found.on.empty()) return {EarnedLabel::default_boot, "the command line switches nothing off"};
  return {EarnedLabel::default_boot, "these protections are on: " + listed(found.on)};
}

std::string opt_out_note(const State& state, const AttackVectors& opt_outs) {
  const std::string opening =
      "The command line opts out of attack vectors: " + join(opt_out_names(opt_outs)) + ". ";
  const auto rules = opt_out_effects(state);
  std::vector<std::string> effects;
  effects.reserve(rules.size());
  for (const auto& rule : rules)
    effects.push_back(rule.part.empty() ? rule.file : fmt::format("{} ({})", rule.file, rule.part));
  if (!rules.empty()) {
    const char* lead = std::ranges::all_of(rules, &VectorRule::only_narrows)
                           ? "Every protection still runs, except for this part: "
                           : "That turns off: ";
    return opening + lead + join(effects) + ".";
  }
  if (ignores_opt_outs(state))
    return opening + "This kernel ignores them; they need Linux 6.17 or later on x86.";
  return opening + "That has turned nothing off on this processor.";
}

std::vector<std::string> notes_on(const State& state, const Findings& found, EarnedLabel label) {
  std::vector<std::string> notes;
  const std::string command_line = state.command_line.value_or("");
  const auto tokens = command_line_tokens(command_line);
  if (const AttackVectors opt_outs = opt_outs_in(command_line); !opt_outs.empty())
    notes.push_back(opt_out_note(state, opt_outs));
  if (const auto value = mitigations_setting(command_line); !is_valid_mitigations_value(value))
    notes.push_back(fmt::format("The kernel does not understand all of mitigations={}.", value));
  if (const auto why = why_nosmt_failed(state); why && std::ranges::any_of(tokens, asks_for_nosmt))
    notes.push_back(fmt::format("The command line's nosmt had no effect: {}.", *why));

  if (label == EarnedLabel::default_boot && !found.left_off.empty()) {
    notes.push_back(
        fmt::format("This kernel leaves off by default, probably because of how it was built: {}.",
                    listed(found.left_off)));
  }
  if (label == EarnedLabel::default_boot && !found.unavailable.empty()) {
    notes.push_back(fmt::format(
        "This kernel leaves off, as it does where it or the firmware or hypervisor lacks "
        "support: {}.",
        listed(found.unavailable)));
  }
  if (label == EarnedLabel::custom && !state.command_line && !found.left_off.empty()) {
    notes.push_back(fmt::format(
        "A default boot reads the same if the kernel was built without: {}. The command line "
        "would tell.",
        listed(found.left_off)));
  }
  if (label == EarnedLabel::off && state.command_line &&
      std::ranges::none_of(tokens, is_protection_parameter)) {
    notes.emplace_back(
        "The command line does not ask for this. The kernel was built so, has a command line "
        "built in, or was switched at run time.");
  }
  return notes;
}

std::optional<std::string> why_opt_outs_failed(const std::string& parameter, const State& state) {
  const AttackVectors opt_outs = opt_outs_in(parameter);
  if (opt_outs.empty()) return std::nullopt;
  if (ignores_opt_outs(state)) {
    return fmt::format("this kernel ignores {}: opt-outs need Linux 6.17 or later on x86",
                       join(opt_out_names(opt_outs)));
  }
  // Kernels differ in single rules, so one protection that went off is enough.
  if (!opt_out_effects(state).empty()) return std::nullopt;
  for (const auto& rule : rules_triggered(opt_outs, state)) {
    const std::string line = vulnerability_line(state, rule.file);
    if (rule.part.empty() && switch_of(rule.file, line) == Switch::on)
      return fmt::format("{} had no effect: {} reads '{}'", parameter, rule.file, line);
  }
  return std::nullopt;
}

// Kernels ignore values that they do not know, and one switch can turn another back on.
std::optional<std::string> ignored_parameter(const std::string& parameter, const State& state) {
  const auto tokens = command_line_tokens(state.command_line.value_or(""));
  if (std::ranges::find(tokens, parameter) == tokens.end())
    return "the kernel's command line lacks " + parameter;
  if (auto problem = why_opt_outs_failed(parameter, state)) return problem;
  if (const auto why = why_nosmt_failed(state); why && asks_for_nosmt(parameter))
    return fmt::format("{} had no effect: {}", parameter, *why);
  const Mitigation* mitigation = mitigation_governed_by(parameter);
  if (mitigation == nullptr || switches_a_field(parameter)) return std::nullopt;
  const std::string line = vulnerability_line(state, mitigation->file);
  if (switch_of(mitigation->file, line) != (turns_off(parameter) ? Switch::on : Switch::off))
    return std::nullopt;
  return fmt::format("{} had no effect: {} reads '{}'", parameter, mitigation->file, line);
}

}  // namespace

const char* name_of(EarnedLabel label) {
  switch (label) {
    case EarnedLabel::default_boot:
      return "default";
    case EarnedLabel::off:
      return "off";
    case EarnedLabel::custom:
      return "custom";
    case EarnedLabel::unknown:
      break;
  }
  return "unknown";
}

Assessment assess(const State& state) {
  const Findings found = gather_findings(state);
  const LabelVerdict verdict = judge_state(state, found);
  const FileSet off = all_off(found);
  return {.label = verdict.label,
          .configuration = name_of(verdict.label),
          .reason = verdict.reason,
          .on = {found.on.begin(), found.on.end()},
          .off = {off.begin(), off.end()},
          .notes = notes_on(state, found, verdict.label)};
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
  const bool asks_all_off = configuration.parameters == std::vector<std::string>{"mitigations=off"};
  if (asks_all_off && !found.on.empty()) return found.reason;
  return std::nullopt;
}

}  // namespace mitsuite
