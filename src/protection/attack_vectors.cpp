#include "protection/attack_vectors.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <optional>

#include "protection/command_line.h"
#include "protection/mitigations.h"
#include "text/text.h"

namespace mitsuite {
namespace {

const std::map<AttackVector, std::string>& opt_out_spellings() {
  static const std::map<AttackVector, std::string> spellings = {
      {AttackVector::user_kernel, "no_user_kernel"},
      {AttackVector::user_user, "no_user_user"},
      {AttackVector::guest_host, "no_guest_host"},
      {AttackVector::guest_guest, "no_guest_guest"},
      {AttackVector::cross_thread, "no_cross_thread"}};
  return spellings;
}

struct MitigationsValue {
  AttackVectors opt_outs;
  bool valid = true;
};

// Like the kernel, this keeps the opt-outs that precede a word that it does not know.
MitigationsValue parse_mitigations_value(std::string_view value) {
  for (const std::string_view global : {"auto,nosmt", "auto", "off"}) {
    if (!value.starts_with(global)) continue;
    value.remove_prefix(global.size());
    break;
  }
  if (value.empty()) return {};
  if (!value.starts_with(',')) return {.valid = false};
  MitigationsValue parsed;
  for (const auto word : split(value.substr(1), ",")) {
    const auto found = std::ranges::find_if(
        opt_out_spellings(), [&](const auto& entry) { return entry.second == word; });
    if (found == opt_out_spellings().end()) return {.opt_outs = parsed.opt_outs, .valid = false};
    parsed.opt_outs.insert(found->first);
  }
  return parsed;
}

bool predates_opt_outs(const std::string& release) {
  return ::strverscmp(release.c_str(), "6.17") < 0;
}

bool rule_applies(const VectorRule& rule, const State& state) {
  if (!is_affected(state, rule.file)) return false;
  if (rule.part.empty()) return true;
  if (rule.vectors.contains(AttackVector::cross_thread) && !smt_is_on(state)) return false;
  return line_says(vulnerability_line(state, rule.file), rule.on_phrases) || rule.shows_off(state);
}

}  // namespace

// The whole protections follow should_mitigate_vuln() in arch/x86/kernel/cpu/bugs.c. The parts
// follow the *_select_mitigation() functions there, which are finer than the documented table.
const std::vector<VectorRule>& vector_rules() {
  using enum AttackVector;
  static const AttackVectors into_kernel = {user_kernel, guest_host};
  static const AttackVectors all_four = {user_kernel, user_user, guest_host, guest_guest};
  static const std::vector<VectorRule> rules = {
      {.file = "meltdown", .vectors = {user_kernel}},
      {.file = "spectre_v1", .vectors = {user_kernel}},
      {.file = "spec_store_bypass",
       .vectors = {user_user},
       .own_risk = "Sandboxed code could read the memory of the program that runs it."},
      {.file = "itlb_multihit", .own_risk = "A guest could crash its host."},
      {.file = "ghostwrite", .own_risk = "Any local program could write to all memory."},
      {.file = "vmscape", .vectors = {guest_host}},
      {.file = "spectre_v2", .vectors = into_kernel},
      {.file = "retbleed", .vectors = into_kernel},
      {.file = "l1tf", .vectors = into_kernel},
      {.file = "indirect_target_selection", .vectors = into_kernel},
      {.file = "spec_rstack_overflow", .vectors = into_kernel},
      {.file = "mds", .vectors = all_four},
      {.file = "tsx_async_abort", .vectors = all_four},
      {.file = "mmio_stale_data", .vectors = all_four},
      {.file = "reg_file_data_sampling", .vectors = all_four},
      {.file = "srbds", .vectors = all_four},
      {.file = "tsa", .vectors = all_four},
      {.file = "gather_data_sampling", .vectors = all_attack_vectors()},
      {.file = "spectre_v2",
       .vectors = {user_user, guest_guest},
       .part = "IBPB between processes",
       .cves = {"CVE-2017-5715"},
       .on_phrases = {"ibpb conditional", "ibpb always-on"},
       .off_phrases = {"ibpb disabled"},
       .own_parameters = {"spectre_v2_user=off", "noibpb"}},
      {.file = "spectre_v2",
       .vectors = {cross_thread},
       .part = "STIBP",
       .cves = {"CVE-2017-5715"},
       .on_phrases = {"stibp conditional", "stibp always-on"},
       .off_phrases = {"stibp disabled"},
       .own_parameters = {"spectre_v2_user=off"}},
      {.file = "spectre_v2",
       .vectors = {user_kernel},
       .part = "BHI at system calls",
       .cves = {"CVE-2022-0001", "CVE-2022-0002"},
       .on_phrases = {"bhi sw loop"},
       .off_phrases = {"bhi vulnerable"},
       .own_parameters = {"spectre_bhi=off"}},
      // On arm64, which has no opt-outs.
      {.file = "spectre_v2",
       .vectors = into_kernel,
       .part = "BHB",
       .cves = {"CVE-2022-23960"},
       .on_phrases = {", bhb"},
       .off_phrases = {"but not bhb"},
       .own_parameters = {"nospectre_bhb"}},
      // The documented table keeps BHI on here, but kernels that lack a later fix drop it.
      {.file = "spectre_v2",
       .vectors = {guest_host},
       .part = "BHI",
       .cves = {"CVE-2022-0001", "CVE-2022-0002"},
       .on_phrases = {"bhi sw loop", "bhi bhi_dis_s"},
       .off_phrases = {"bhi vulnerable"},
       .only_narrows = true,
       .own_parameters = {"spectre_bhi=off"}},
      // Zen 5 needs its SRSO protection against guests only.
      {.file = "spec_rstack_overflow",
       .vectors = {guest_host},
       .part = "against guests",
       .on_phrases = {"vmexit only", "reduced speculation"},
       .off_phrases = {"no safe ret"}},
      {.file = "tsa",
       .vectors = {user_kernel, user_user},
       .part = "on return to user space",
       .on_phrases = {"clear cpu buffers"},
       .off_phrases = {"buffers vm"}},
      {.file = "tsa",
       .vectors = {guest_host, guest_guest},
       .part = "on entering a guest",
       .on_phrases = {"clear cpu buffers"},
       .off_phrases = {"user/kernel boundary"},
       .only_narrows = true}};
  return rules;
}

AttackVectors all_attack_vectors() {
  AttackVectors vectors;
  for (const auto& [vector, spelling] : opt_out_spellings()) vectors.insert(vector);
  return vectors;
}

std::vector<std::string> opt_out_names(const AttackVectors& vectors) {
  std::vector<std::string> names;
  for (const AttackVector vector : vectors) names.push_back(opt_out_spellings().at(vector));
  return names;
}

AttackVectors opt_outs_in(std::string_view command_line) {
  AttackVectors opt_outs;
  // A later `mitigations=` does not bring a vector back.
  for (const auto& value : mitigations_settings(command_line))
    opt_outs.merge(parse_mitigations_value(value).opt_outs);
  return opt_outs;
}

bool is_valid_mitigations_value(std::string_view value) {
  return parse_mitigations_value(value).valid;
}

bool reads_opt_outs(const std::string& release, const std::string& architecture) {
  const bool is_x86 = architecture == "x86_64" || architecture == "i686";
  return is_x86 && !predates_opt_outs(release);
}

bool ignores_opt_outs(const State& state) {
  if (!state.kernel.empty() && predates_opt_outs(state.kernel)) return true;
  // Every x86 kernel since 5.3, and no other, speaks of swapgs.
  return is_affected(state, "spectre_v1") &&
         !line_says(vulnerability_line(state, "spectre_v1"), {"swapgs"});
}

bool VectorRule::shows_off(const State& state) const {
  const std::string line = vulnerability_line(state, file);
  if (!part.empty()) return line_says(line, off_phrases);
  const Switch position = switch_of(file, line);
  return position == Switch::off || position == Switch::off_or_unavailable;
}

std::vector<VectorRule> rules_triggered(const AttackVectors& opt_outs, const State& state) {
  std::vector<VectorRule> triggered;
  for (const auto& rule : vector_rules()) {
    if (!rule.vectors.empty() && std::ranges::includes(opt_outs, rule.vectors) &&
        rule_applies(rule, state))
      triggered.push_back(rule);
  }
  return triggered;
}

}  // namespace mitsuite
