#include "protection/mitigations.h"

#include <algorithm>

#include "text/text.h"

namespace mitsuite {
namespace {

bool mentions(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

// `text` is in lower case, and `how` is what follows "mitigation".
Switch switch_when_mitigated(std::string_view file, std::string_view text, std::string_view how) {
  if (file == "l1tf" && how.starts_with("pte inversion")) {
    if (contains(text, "cache flushes")) return Switch::on;
    return mentions(text, {"vmx: vulnerable", "vmx vulnerable"}) ? Switch::off : Switch::fixed;
  }
  if (file == "spectre_v1")
    return mentions(text, {"swapgs", "barrier enabled"}) ? Switch::on : Switch::fixed;
  // arm64 prints this also for a core that the kernel has no BHB mitigation for.
  if (how.starts_with("csv2") && contains(how, "but not bhb")) return Switch::off_or_unavailable;
  // On POWER the firmware sets these. Only the flushes are the kernel's.
  if (mentions(how, {"branch cache disabled", "branch serialisation", "private per thread"}))
    return contains(how, "flush") ? Switch::on : Switch::fixed;
  const bool in_hardware = how == "csv2" || how == "etokens" || how == "smt disabled" ||
                           how.starts_with("vulnerable") ||
                           mentions(how, {"tsx disabled", "(locked)", "avx disabled"});
  return in_hardware ? Switch::fixed : Switch::on;
}

Switch switch_when_vulnerable(std::string_view file, std::string_view text, std::string_view how) {
  if (mentions(how, {"attempted", "minimal", "retpoline", "lfence", "unprivileged ebpf"}) ||
      how.starts_with("safe ret")) {
    return Switch::on;
  }
  if (text.starts_with("vulnerable: no microcode")) return Switch::fixed;
  // POWER's firmware can ask the kernel to leave out its flushes and barriers.
  if (file == "l1tf" || mentions(how, {"private per thread", "ori31"}))
    return Switch::off_or_unavailable;
  const bool needs_support = file == "spec_store_bypass" || file == "retbleed" ||
                             file == "vmscape" || file == "indirect_target_selection" ||
                             (file.starts_with("spectre_v") && how.empty());
  return needs_support ? Switch::off_or_unavailable : Switch::off;
}

}  // namespace

const std::vector<Mitigation>& mitigations() {
  static const std::vector<Mitigation> table = {
      {"meltdown",
       "Meltdown",
       {"CVE-2017-5754"},
       {"nopti", "pti=", "kpti=", "no_rfi_flush", "no_entry_flush", "no_uaccess_flush"}},
      {"spectre_v1", "Spectre v1", {"CVE-2017-5753", "CVE-2019-1125"}, {"nospectre_v1"}},
      {"spectre_v2",
       "Spectre v2",
       {"CVE-2017-5715", "CVE-2022-0001", "CVE-2022-0002", "CVE-2022-26373"},
       {"nospectre_v2", "spectre_v2=", "spectre_v2_user=", "spectre_bhi=", "nospectre_bhb",
        "noibrs", "noibpb", "nobp="}},
      {"spec_store_bypass",
       "Speculative Store Bypass",
       {"CVE-2018-3639"},
       {"spec_store_bypass_disable=", "nospec_store_bypass_disable", "ssbd=", "no_stf_barrier"}},
      {"l1tf",
       "L1 Terminal Fault",
       {"CVE-2018-3615", "CVE-2018-3620", "CVE-2018-3646"},
       {"l1tf=", "kvm-intel.vmentry_l1d_flush="}},
      {"mds",
       "MDS",
       {"CVE-2018-12126", "CVE-2018-12127", "CVE-2018-12130", "CVE-2019-11091"},
       {"mds="}},
      {"tsx_async_abort", "TSX Async Abort", {"CVE-2019-11135"}, {"tsx_async_abort="}},
      {"itlb_multihit", "iTLB multihit", {"CVE-2018-12207"}, {"kvm.nx_huge_pages="}},
      {"srbds", "SRBDS", {"CVE-2020-0543"}, {"srbds="}},
      {"mmio_stale_data",
       "MMIO stale data",
       {"CVE-2022-21123", "CVE-2022-21125", "CVE-2022-21166"},
       {"mmio_stale_data="}},
      {"retbleed", "Retbleed", {"CVE-2022-29900", "CVE-2022-29901"}, {"retbleed="}},
      {"gather_data_sampling",
       "Gather Data Sampling",
       {"CVE-2022-40982"},
       {"gather_data_sampling="}},
      {"spec_rstack_overflow", "SRSO", {"CVE-2023-20569"}, {"spec_rstack_overflow="}},
      {"reg_file_data_sampling", "RFDS", {"CVE-2023-28746"}, {"reg_file_data_sampling="}},
      {"indirect_target_selection", "ITS", {"CVE-2024-28956"}, {"indirect_target_selection="}},
      {"tsa", "TSA", {"CVE-2024-36350", "CVE-2024-36357"}, {"tsa="}},
      {"vmscape", "VMScape", {"CVE-2025-40300"}, {"vmscape="}},
      {"ghostwrite", "GhostWrite", {"CVE-2024-44067"}, {}},
  };
  return table;
}

const Mitigation* find_mitigation(std::string_view file) {
  const auto found = std::ranges::find(mitigations(), file, &Mitigation::file);
  return found == mitigations().end() ? nullptr : &*found;
}

Status status_of(std::string_view line) {
  if (line.starts_with("KVM: ")) line.remove_prefix(5);
  const std::string text = lower(line);
  if (text.starts_with("not affected")) return Status::not_affected;
  if (text.starts_with("mitigation")) return Status::mitigated;
  if (text.starts_with("vulnerable") || text.starts_with("processor vulnerable"))
    return Status::vulnerable;
  return Status::unknown;
}

const char* name_of(Status status) {
  if (status == Status::mitigated) return "mitigated";
  if (status == Status::vulnerable) return "vulnerable";
  return status == Status::not_affected ? "not-affected" : "unknown";
}

Switch switch_of(std::string_view file, std::string_view line) {
  // The itlb_multihit line follows KVM's use, and of a file that we do not know we cannot say what
  // off does to it.
  if (find_mitigation(file) == nullptr || file == "itlb_multihit") return Switch::fixed;
  const std::string text = lower(line);
  const auto first_word_end = std::min(text.find_first_of(":;, "), text.size());
  const std::string_view how =
      trim(std::string_view(text).substr(std::min(first_word_end + 1, text.size())));
  const Status status = status_of(line);
  if (status == Status::mitigated) return switch_when_mitigated(file, text, how);
  return status == Status::vulnerable ? switch_when_vulnerable(file, text, how) : Switch::fixed;
}

bool proves_switched_off(std::string_view file, std::string_view line) {
  if (switch_of(file, line) != Switch::off) return false;
  if (file == "spectre_v1") return line_says(line, {"no swapgs"});
  if (file == "spectre_v2") return line_says(line, {"ibpb disabled", "stibp disabled"});
  return file == "mds" || file == "l1tf";
}

std::string vulnerability_line(const State& state, const std::string& file) {
  const auto found = state.vulnerabilities.find(file);
  return found == state.vulnerabilities.end() ? "" : found->second;
}

bool is_affected(const State& state, const std::string& file) {
  return state.vulnerabilities.contains(file) &&
         status_of(vulnerability_line(state, file)) != Status::not_affected;
}

bool line_says(std::string_view line, const std::vector<std::string_view>& phrases) {
  const std::string text = replace_all(lower(line), ":", "");
  return std::ranges::any_of(phrases, [&](std::string_view one) { return contains(text, one); });
}

bool kpti_is_on(const State& state) {
  return state.switches.contains(kpti_switch) && state.switches.at(kpti_switch) == "1";
}

bool smt_is_on(const State& state) {
  if (!state.smt.empty()) return state.smt == "on" || to_integer(state.smt).value_or(0) > 1;
  return std::ranges::any_of(state.vulnerabilities, [](const auto& entry) {
    return line_says(entry.second,
                     {"smt vulnerable", "smt enabled", "smt mitigated", "stibp conditional"});
  });
}

}  // namespace mitsuite
