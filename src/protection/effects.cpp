#include "protection/effects.h"

#include <algorithm>
#include <map>

#include "protection/assessment.h"
#include "protection/command_line.h"
#include "text/text.h"

namespace mitsuite {
namespace {

bool says(const State& state, const char* file, const std::vector<std::string_view>& phrases) {
  return line_says(vulnerability_line(state, file), phrases);
}

// Intel's protections for hosts show in their lines only once KVM is loaded.
bool could_host_intel_guests(const State& state) {
  return !says(state, "itlb_multihit", {"vmx unsupported"});
}

bool is_running(const VectorRule& rule, const State& state) {
  const std::string line = vulnerability_line(state, rule.file);
  if (!rule.part.empty()) return line_says(line, rule.on_phrases) && !rule.shows_off(state);
  return switch_of(rule.file, line) == Switch::on || (rule.file == "meltdown" && kpti_is_on(state));
}

bool parameter_drops(const std::string& parameter, const VectorRule& rule) {
  if (parameter.starts_with("mitigations=")) {
    return parameter.starts_with("mitigations=off") ||
           (!rule.vectors.empty() && std::ranges::includes(opt_outs_in(parameter), rule.vectors));
  }
  if (parameter == "l1d_flush=never") return rule.file == "l1tf";
  const Mitigation* governed = mitigation_governed_by(parameter);
  if (governed == nullptr || !turns_off(parameter)) return false;
  if (!rule.own_parameters.empty() && std::ranges::count(rule.own_parameters, parameter) > 0)
    return true;
  const bool is_for_a_part = std::ranges::any_of(vector_rules(), [&](const VectorRule& other) {
    return std::ranges::count(other.own_parameters, parameter) > 0;
  });
  if (is_for_a_part) return false;
  return governed->file == rule.file ||
         (governed->file == "spectre_v2" && rule.file == "indirect_target_selection");
}

// The protections that a default boot of this machine has.
std::vector<VectorRule> default_protections(const State& state) {
  const bool is_default_boot = assess(state).label == EarnedLabel::default_boot;
  const auto parameters = command_line_tokens(state.command_line.value_or(""));
  std::vector<VectorRule> rules = vector_rules();
  std::erase_if(rules, [&](const VectorRule& rule) {
    if (rule.vectors == AttackVectors{AttackVector::cross_thread} && !smt_is_on(state)) return true;
    if (is_running(rule, state)) return false;
    if (!is_affected(state, rule.file)) return true;
    const bool is_for_hosts = rule.file == "itlb_multihit" ||
                              (rule.file == "l1tf" && says(state, "l1tf", {"pte inversion"}));
    if (is_for_hosts) return !could_host_intel_guests(state);
    // "Vulnerable" does not say whether a protection is unavailable, or was turned off.
    const bool was_asked_off = std::ranges::any_of(
        parameters, [&](const std::string& parameter) { return parameter_drops(parameter, rule); });
    return (is_default_boot && !was_asked_off) || !rule.shows_off(state);
  });
  return rules;
}

// Whether `mitigations=auto,nosmt` finds a bug here for which the kernel gives up SMT.
bool has_bug_that_needs_smt_off(const State& state) {
  const std::vector<std::string_view> clears_buffers = {"clear cpu buffers", "clear buffers"};
  return says(state, "l1tf", {"pte inversion"}) ||
         (says(state, "mds", clears_buffers) && !says(state, "mds", {"smt mitigated"})) ||
         says(state, "tsx_async_abort", clears_buffers) ||
         says(state, "mmio_stale_data", clears_buffers) ||
         says(state, "retbleed", {"smt vulnerable"});
}

std::set<Hardening> hardenings_by(const std::string& parameter, const State& state) {
  using enum Hardening;
  const auto is = [&](std::initializer_list<std::string_view> spellings) {
    return std::ranges::count(spellings, parameter) > 0;
  };
  std::set<Hardening> found;
  const auto add_if = [&](bool applies, Hardening hardening) {
    if (applies) found.insert(hardening);
  };
  const bool may_have_smt = state.smt.empty() || smt_is_on(state);
  const bool has_l1tf = says(state, "l1tf", {"pte inversion"});
  if (is({"nosmt", "smt=off"})) {
    add_if(may_have_smt, smt_off);
  } else if (parameter.starts_with("mitigations=")) {
    add_if(asks_for_nosmt(parameter) && may_have_smt && has_bug_that_needs_smt_off(state), smt_off);
  } else if (is({"l1tf=full", "l1tf=full,force", "l1d_flush=always"})) {
    add_if(has_l1tf && may_have_smt && parameter.starts_with("l1tf="), smt_off);
    add_if(has_l1tf && could_host_intel_guests(state), l1d_flush_always);
  } else if (is({"spec_store_bypass_disable=on", "ssbd=force-on", "ssbd=on"})) {
    add_if(says(state, "spec_store_bypass", {"via prctl"}), ssbd_for_all);
  } else if (is({"spectre_v2_user=on", "stibp=on"})) {
    add_if(says(state, "spectre_v2", {"ibpb conditional", "stibp conditional"}), stibp_for_all);
  } else if (mitigation_governed_by(parameter) != nullptr) {
    add_if(!turns_off(parameter) && !parameter.ends_with("=auto"), other);
    add_if(asks_for_nosmt(parameter) && may_have_smt, smt_off);
  }
  return found;
}

std::set<Hardening> hardenings_in(const State& state) {
  const auto flag_says = [&](const char* flag, const char* text) {
    return state.process_flags.contains(flag) && contains(state.process_flags.at(flag), text);
  };
  std::set<Hardening> found;
  if (state.smt == "off" || state.smt == "forceoff") found.insert(Hardening::smt_off);
  if (vulnerability_line(state, "spec_store_bypass").ends_with("Bypass disabled") ||
      flag_says("Speculation_Store_Bypass", "mitigated"))
    found.insert(Hardening::ssbd_for_all);
  if (says(state, "spectre_v2", {"ibpb always-on", "stibp forced"}) ||
      flag_says("SpeculationIndirectBranch", "disabled"))
    found.insert(Hardening::stibp_for_all);
  if (says(state, "l1tf", {"vmx cache flushes"})) found.insert(Hardening::l1d_flush_always);
  return found;
}

const VectorRule& rule_of(const Weakening& weakening) {
  return *std::ranges::find(vector_rules(), weakening,
                            [](const VectorRule& rule) { return Weakening{rule.file, rule.part}; });
}

}  // namespace

void Effects::add(const Effects& other) {
  weakenings.insert(other.weakenings.begin(), other.weakenings.end());
  hardenings.insert(other.hardenings.begin(), other.hardenings.end());
}

std::vector<std::string> Effects::cves() const {
  std::set<std::string> all;
  for (const Weakening& weakening : weakenings) {
    const VectorRule& rule = rule_of(weakening);
    const auto& own = rule.cves.empty() ? find_mitigation(rule.file)->cves : rule.cves;
    all.insert(own.begin(), own.end());
  }
  return {all.begin(), all.end()};
}

// These say what the kernel's attack_vector_controls.rst says of each vector.
std::vector<std::string> Effects::opens() const {
  using enum AttackVector;
  AttackVectors vectors;
  std::vector<std::string> special;
  for (const Weakening& weakening : weakenings) {
    const VectorRule& rule = rule_of(weakening);
    if (rule.own_risk.empty()) {
      vectors.insert(rule.vectors.begin(), rule.vectors.end());
    } else {
      special.emplace_back(rule.own_risk);
    }
  }
  std::vector<std::string> sentences;
  const auto say = [&](const char* who, AttackVector upwards, const char* above,
                       AttackVector sideways, const char* beside) {
    if (vectors.contains(upwards)) {
      sentences.push_back(std::string(who) + " could read " + above + " memory" +
                          (vectors.contains(sideways) ? std::string(", and ") + beside : "") + ".");
    } else if (vectors.contains(sideways)) {
      sentences.push_back(std::string(who) + " could read " + beside + " memory.");
    }
  };
  say("Any local program", user_kernel, "the kernel's", user_user, "other programs'");
  say("A guest", guest_host, "its host's", guest_guest, "other guests'");
  // The others take these in.
  if (sentences.empty() && vectors.contains(cross_thread))
    sentences.emplace_back("A program could spy on whatever runs on the other thread of its core.");
  sentences.insert(sentences.end(), special.begin(), special.end());
  return sentences;
}

std::vector<std::string> Effects::adds() const {
  static const std::map<Hardening, std::string> sentences = {
      {Hardening::smt_off, "SMT is off, so that nothing can spy from the other thread of a core."},
      {Hardening::ssbd_for_all,
       "Every program is protected from its own sandboxed code, and not only those that ask."},
      {Hardening::stibp_for_all,
       "Every program is protected from the branches of others, and not only those that ask."},
      {Hardening::l1d_flush_always, "The L1 cache is flushed at every entry into a guest."},
      {Hardening::other, "A protection is forced on, or uses another method."}};
  std::vector<std::string> found;
  found.reserve(hardenings.size());
  for (const Hardening hardening : hardenings) found.push_back(sentences.at(hardening));
  return found;
}

Effects predict_effects(const std::vector<std::string>& parameters, const State& state) {
  Effects effects;
  const std::vector<VectorRule> protections = default_protections(state);
  for (const std::string& parameter : parameters) {
    effects.hardenings.merge(hardenings_by(parameter, state));
    if (!opt_outs_in(parameter).empty() && ignores_opt_outs(state)) continue;
    // Intel covers Retbleed with IBRS, which belongs to Spectre v2.
    const bool drops_ibrs =
        parameter_drops(parameter, rule_of({"spectre_v2"})) && says(state, "retbleed", {"ibrs"});
    for (const VectorRule& rule : protections) {
      if (parameter_drops(parameter, rule) || (drops_ibrs && rule.file == "retbleed"))
        effects.weakenings.insert({rule.file, rule.part});
    }
  }
  return effects;
}

Effects observed_effects(const State& default_state, const State& state) {
  Effects effects;
  for (const VectorRule& rule : vector_rules()) {
    if (is_running(rule, default_state) && !is_running(rule, state) &&
        state.vulnerabilities.contains(rule.file))
      effects.weakenings.insert({rule.file, rule.part});
  }
  std::ranges::set_difference(hardenings_in(state), hardenings_in(default_state),
                              std::inserter(effects.hardenings, effects.hardenings.end()));
  return effects;
}

bool is_stricter(const Effects& first, const Effects& second) {
  const auto weakness = [](const Effects& effects) {
    return std::tuple(effects.cves().size(), effects.weakenings.size(),
                      -std::ssize(effects.hardenings));
  };
  return weakness(first) < weakness(second);
}

}  // namespace mitsuite
