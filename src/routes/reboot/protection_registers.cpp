#include "routes/reboot/protection_registers.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>

#include "host/files.h"
#include "host/process.h"
#include "model/cpu_list.h"
#include "model/errors.h"
#include "protection/mitigations.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Model-specific registers of x86.
constexpr std::uint32_t efer = 0xC0000080;
constexpr std::uint32_t spec_ctrl = 0x48;
constexpr std::uint32_t amd_virt_spec_ctrl = 0xC001011F;
constexpr std::uint32_t amd_bp_cfg = 0xC001102E;

struct ProtectionBit {
  std::uint32_t address;
  std::uint32_t bit;
  const char* name;
  const char* file;     // The vulnerability file that reports it.
  const char* phrases;  // With one of these, as line_says() takes them.
};

constexpr std::array protection_bits = {
    ProtectionBit{efer, 21, "Automatic IBRS", "spectre_v2", "mitigation enhanced"},
    ProtectionBit{spec_ctrl, 0, "IBRS", "spectre_v2",
                  "mitigation enhanced,mitigation ibrs,eibrs with"},
    ProtectionBit{spec_ctrl, 1, "STIBP", "spectre_v2",
                  "stibp always-on,stibp forced,stibp conditional"},
    ProtectionBit{spec_ctrl, 2, "SSBD", "spec_store_bypass", "mitigation"},
    ProtectionBit{spec_ctrl, 6, "RRSBA_DIS_S", "spectre_v2", "mitigation,eibrs with,lfence"},
    ProtectionBit{spec_ctrl, 10, "BHI_DIS_S", "spectre_v2", "bhi_dis_s"},
    ProtectionBit{amd_virt_spec_ctrl, 2, "SSBD", "spec_store_bypass", "mitigation"},
    ProtectionBit{amd_bp_cfg, 4, "BpSpecReduce", "spec_rstack_overflow",
                  "reduced speculation,not affected"}};

// Nothing if the processor lacks it.
std::optional<std::uint64_t> read_register(const Descriptor& device, std::uint32_t address) {
  std::uint64_t value = 0;
  if (::pread(device.get(), &value, sizeof value, address) != sizeof value) return std::nullopt;
  return value;
}

bool is_reported(const ProtectionBit& protection, const State& state) {
  // Of a kernel that does not know the weakness, nothing follows.
  return !state.vulnerabilities.contains(protection.file) ||
         line_says(vulnerability_line(state, protection.file), split(protection.phrases, ","));
}

}  // namespace

std::vector<std::string> unreported_protections(const State& state, const HostPaths& paths) {
  const auto device_of = [&](int cpu) { return paths.file(fmt::format("/dev/cpu/{}/msr", cpu)); };
  const auto cpus = parse_cpu_list(read_if_present(paths.file("/sys/devices/system/cpu/online")));
  if (!cpus || cpus->empty()) throw Failure("the kernel does not list its processors");
  if (!fs::exists(device_of(cpus->front())))
    run_helper({.argv = {paths.tool("modprobe"), "msr"}}, std::chrono::minutes(1));

  std::map<std::string, CpuList> found;
  for (const int cpu : *cpus) {
    const Descriptor device = open_file(device_of(cpu), O_RDONLY);
    if (!read_register(device, efer)) throw Failure("cannot read " + device_of(cpu).string());
    for (const ProtectionBit& protection : protection_bits) {
      const bool is_on =
          ((read_register(device, protection.address).value_or(0) >> protection.bit) & 1U) != 0;
      if (is_on && !is_reported(protection, state)) found[protection.name].push_back(cpu);
    }
  }
  std::vector<std::string> protections;
  protections.reserve(found.size());
  for (const auto& [name, own] : found)
    protections.push_back(fmt::format("{} (CPU {})", name, cpu_list_text(own)));
  return protections;
}

bool kernel_can_read_registers(const std::string& release, const HostPaths& paths) {
  return std::ranges::any_of(std::array{"modules.dep", "modules.builtin"}, [&](const char* list) {
    return contains(read_if_present(paths.file("/lib/modules") / release / list), "/msr.ko");
  });
}

}  // namespace mitsuite
