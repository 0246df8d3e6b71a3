#include "protection/virtual_machine.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "host/machine.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// QEMU's own names. A real processor's name has a model number, and Intel's has "(R)".
bool is_generic_model(const std::string& model) {
  constexpr std::array starts = {
      "QEMU Virtual CPU",       "Common KVM processor", "Intel Core Processor (",
      "Intel Xeon Processor (", "Intel Xeon E312xx",    "Intel Core i7 9xx",
      "Westmere E56xx",         "AMD EPYC Processor",   "AMD EPYC-"};
  return std::ranges::any_of(starts, [&](const char* start) { return model.starts_with(start); });
}

}  // namespace

std::vector<std::string> virtual_machine_notes(const std::string& cpuinfo, const State& state) {
  const std::vector<std::string> flags = split_list(proc_field(cpuinfo, "flags"), " ");
  const auto has = [&](const char* flag) { return std::ranges::count(flags, flag) > 0; };
  if (!has("hypervisor")) return {};
  const auto is_mitigated = [&](const std::string& file) {
    return state.vulnerabilities.contains(file) &&
           state.vulnerabilities.at(file).starts_with("Mitigation");
  };
  std::vector<std::string> notes;
  const std::string model = proc_field(cpuinfo, "model name");
  const bool pays_for_old_flaws =
      is_mitigated("meltdown") || is_mitigated("mds") || is_mitigated("l1tf");
  if (is_generic_model(model)) {
    notes.push_back(fmt::format(
        "This virtual machine sees a generic processor, '{}'. The kernel protects against all that "
        "such a model may have, even if the host is immune. The host's own model would tell it.",
        model));
  } else if (pays_for_old_flaws && !has("arch_capabilities")) {
    notes.emplace_back(
        "This virtual machine is not shown the flag arch_capabilities, by which a processor says "
        "that it is immune. If the host is, the protections against Meltdown, MDS and L1TF are "
        "paid for nothing.");
  }
  if (is_mitigated("meltdown") && !has("pcid")) {
    notes.emplace_back(
        "This virtual machine is not shown PCID, so the protection against Meltdown empties the "
        "TLB "
        "at each system call. Intel's hosts have had PCID since 2010; the hypervisor can pass it "
        "on.");
  }
  return notes;
}

}  // namespace mitsuite
