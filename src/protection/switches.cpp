#include "protection/switches.h"

#include <algorithm>
#include <set>

#include "protection/assessment.h"
#include "protection/attack_vectors.h"
#include "protection/command_line.h"
#include "text/text.h"

namespace mitsuite {
namespace {

struct SwitchEntry {
  const char* name;
  std::vector<std::string>
      parameters;  // It is active if one of the mitigations that these govern is on.
  const char* within = "";
  std::vector<const char*>
      signs;  // For a field of the spectre_v2 line: one of these shows that it is on.
};

std::vector<SwitchEntry> switch_table(const std::string& architecture) {
  if (architecture == "aarch64") {
    return {{"pti", {"kpti=0"}},
            {"spectre-v2", {"nospectre_v2", "nospectre_bhb"}},
            {"bhb", {"nospectre_bhb"}, "spectre-v2", {", BHB"}},
            {"ssbd", {"ssbd=force-off"}}};
  }
  if (architecture == "s390x") return {{"spectre-v2", {"nospectre_v2"}}};
  return {{"pti", {"nopti"}},
          {"spectre-v1", {"nospectre_v1"}},
          {"spectre-v2", {"nospectre_v2"}},
          {"ibpb-stibp",
           {"spectre_v2_user=off"},
           "spectre-v2",
           {"IBPB: conditional", "IBPB: always-on"}},
          {"bhi", {"spectre_bhi=off"}, "spectre-v2", {"BHI: SW loop", "BHI: BHI_DIS_S"}},
          {"its", {"indirect_target_selection=off"}, "spectre-v2"},
          {"ssbd", {"spec_store_bypass_disable=off"}},
          {"l1tf", {"l1tf=off"}},
          {"verw",
           {"mds=off", "tsx_async_abort=off", "mmio_stale_data=off", "reg_file_data_sampling=off"}},
          {"return-thunks", {"retbleed=off", "spec_rstack_overflow=off"}},
          {"srbds", {"srbds=off"}},
          {"gds", {"gather_data_sampling=off"}},
          {"tsa", {"tsa=off"}},
          {"vmscape", {"vmscape=off"}}};
}

// Whether a parameter other than an attack-vector opt-out turns this protection off.
bool parameter_opens(const std::string& parameter, const Mitigation& mitigation) {
  if (parameter.starts_with("mitigations=")) return parameter.starts_with("mitigations=off");
  const Mitigation* governed = mitigation_governed_by(parameter);
  if (governed == nullptr || !turns_off(parameter)) return false;
  const bool builds_on_spectre_v2 =
      mitigation.file == "indirect_target_selection" || mitigation.file == "retbleed";
  return governed == &mitigation || (governed->file == "spectre_v2" && builds_on_spectre_v2);
}

// Whether `mitigations=auto,nosmt` finds a bug here for which the kernel gives up SMT.
bool has_bug_that_needs_smt_off(const State& state) {
  const auto says = [&](const char* file, const std::vector<std::string_view>& phrases) {
    return line_says(vulnerability_line(state, file), phrases);
  };
  const std::vector<std::string_view> clears_buffers = {"clear cpu buffers", "clear buffers"};
  return says("l1tf", {"pte inversion"}) ||
         (says("mds", clears_buffers) && !says("mds", {"smt mitigated"})) ||
         says("tsx_async_abort", clears_buffers) || says("mmio_stale_data", clears_buffers) ||
         says("retbleed", {"smt vulnerable"});
}

std::optional<std::string> why_smt_stays(const std::string& parameter, const State& state) {
  if (!state.smt.empty() && !smt_is_on(state)) return "SMT is not on to begin with";
  if (!parameter.starts_with("mitigations=") || has_bug_that_needs_smt_off(state))
    return std::nullopt;
  return "no bug of this processor makes the kernel turn SMT off "
         "(--define smt-off=nosmt turns it off regardless)";
}

std::optional<std::string> why_opt_outs_are_idle(const AttackVectors& opt_outs,
                                                 const State& state) {
  if (ignores_opt_outs(state)) return "this kernel ignores attack-vector opt-outs";
  const auto is_running = [&](const VectorRule& rule) { return !rule.shows_off(state); };
  if (std::ranges::any_of(rules_triggered(opt_outs, state), is_running)) return std::nullopt;
  return "no protection of this processor depends on " + join(opt_out_names(opt_outs)) + " alone";
}

std::optional<std::string> why_parameter_is_idle(const std::string& parameter, const State& state) {
  if (parameter == "mitigations=auto") return "mitigations=auto is the default";
  if (parameter == "mitigations=off") {
    if (!assess(state).on.empty()) return std::nullopt;
    return "this kernel reports no protection that can be switched off";
  }
  const AttackVectors opt_outs = opt_outs_in(parameter);
  if (!opt_outs.empty()) {
    if (asks_for_nosmt(parameter) && !why_smt_stays(parameter, state)) return std::nullopt;
    return why_opt_outs_are_idle(opt_outs, state);
  }
  const Mitigation* governed = mitigation_governed_by(parameter);
  if (governed == nullptr)
    return asks_for_nosmt(parameter) ? why_smt_stays(parameter, state) : std::nullopt;
  // Some protections can be forced on where they are not needed, and arm64 uses KPTI for KASLR.
  const bool needs_the_bug = (turns_off(parameter) || governed->file == "l1tf") &&
                             !parameter.starts_with("kpti=") &&
                             !(governed->file == "meltdown" && kpti_is_on(state));
  const Status status = status_of(vulnerability_line(state, governed->file));
  if (!needs_the_bug || status != Status::not_affected) return std::nullopt;
  return "this processor is not affected by " + governed->title;
}

}  // namespace

std::vector<Configuration> all_on_but_one(const State& state, const std::string& architecture) {
  const auto on = assess(state).on;
  TextMap reported = state.vulnerabilities;
  std::vector<Configuration> configurations;
  for (const auto& entry : switch_table(architecture)) {
    const auto is_on = [&](const std::string& parameter) {
      return std::ranges::count(on, mitigation_governed_by(parameter)->file) > 0;
    };
    const auto shown = [&](const char* sign) { return contains(reported["spectre_v2"], sign); };
    if (std::ranges::none_of(entry.parameters, is_on) ||
        (!entry.signs.empty() && std::ranges::none_of(entry.signs, shown)))
      continue;
    LoneSwitch lone{entry.name, entry.within};
    // Intel covers Retbleed with IBRS, which belongs to Spectre v2.
    if (lone.name == "return-thunks" && contains(reported["retbleed"], "IBRS"))
      lone.within = "spectre-v2";
    configurations.push_back({"no-" + lone.name, entry.parameters, "", lone});
  }
  return configurations;
}

const Mitigation* main_vulnerability(const std::string& lone_switch,
                                     const std::vector<std::string>& changed_files) {
  auto entries = switch_table("x86_64");
  std::ranges::copy(switch_table("aarch64"), std::back_inserter(entries));
  for (const auto& entry : entries) {
    if (entry.name != lone_switch) continue;
    for (const auto& parameter : entry.parameters) {
      const Mitigation* governed = mitigation_governed_by(parameter);
      if (std::ranges::count(changed_files, governed->file) > 0) return governed;
    }
    return mitigation_governed_by(entry.parameters.front());
  }
  return nullptr;
}

std::vector<std::string> cves_opened(const Configuration& configuration, const State& state) {
  std::set<std::string> cves;
  for (const auto& mitigation : mitigations()) {
    if (!is_affected(state, mitigation.file)) continue;
    const bool opened = std::ranges::any_of(configuration.parameters, [&](const auto& parameter) {
      return parameter_opens(parameter, mitigation);
    });
    // Another kernel may lack any of them.
    if (opened || !configuration.kernel.empty())
      cves.insert(mitigation.cves.begin(), mitigation.cves.end());
  }
  const AttackVectors opt_outs = opt_outs_in(join(configuration.parameters, " "));
  for (const auto& rule : rules_triggered(opt_outs, state)) {
    const auto& opened = rule.cves.empty() ? find_mitigation(rule.file)->cves : rule.cves;
    cves.insert(opened.begin(), opened.end());
  }
  return {cves.begin(), cves.end()};
}

std::optional<std::string> why_meaningless_in_guest(const std::string& parameter) {
  if (asks_for_nosmt(parameter) || parameter.starts_with("l1tf=full"))
    return "a guest's processors are threads of the host, and no SMT siblings";
  const Mitigation* governed = mitigation_governed_by(parameter);
  const std::set<std::string> for_hosts = {"gather_data_sampling", "itlb_multihit", "srbds",
                                           "vmscape"};
  if (governed == nullptr || !for_hosts.contains(governed->file)) return std::nullopt;
  return "only the host can switch the protection against " + governed->title;
}

std::optional<std::string> predict_no_effect(const Configuration& configuration,
                                             const State& default_state) {
  if (configuration.parameters.empty() || !configuration.kernel.empty() ||
      default_state.vulnerabilities.empty()) {
    return std::nullopt;
  }
  std::vector<std::string> reasons;
  for (const auto& parameter : configuration.parameters) {
    const auto reason = why_parameter_is_idle(parameter, default_state);
    if (!reason) return std::nullopt;
    reasons.push_back(*reason);
  }
  return join(reasons, "; ");
}

}  // namespace mitsuite
