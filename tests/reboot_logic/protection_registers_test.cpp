#include "routes/reboot/protection_registers.h"

#include <fmt/format.h>

#include <fstream>

#include "routes/reboot/loader.h"
#include "tests/reboot_logic/stand_in_host.h"

namespace mitsuite {
namespace {

class ProtectionRegisters : public StandInHost {
 protected:
  static constexpr std::streamoff efer = 0xC0000080;
  static constexpr std::streamoff spec_ctrl = 0x48;

  ProtectionRegisters() {
    root.write("sys/devices/system/cpu/online", "0-2");
    root.write("lib/modules/6.1/modules.dep", "kernel/arch/x86/kernel/msr.ko.xz:\n");
    add_tool("kexec");
    for (const int cpu : {0, 1, 2}) {
      root.write(fmt::format("dev/cpu/{}/msr", cpu), "");
      set_register(cpu, efer, 0xD01);
    }
  }

  // The device has each register at the offset of its address.
  void set_register(int cpu, std::streamoff address, std::uint64_t value) const {
    std::fstream device(root / fmt::format("dev/cpu/{}/msr", cpu));
    device.seekp(address);
    for (unsigned byte = 0; byte < sizeof value; ++byte)
      device.put(static_cast<char>(value >> (8 * byte)));
  }

  static State reporting(const std::string& spectre_v2) {
    return {.vulnerabilities = {{"spectre_v2", spectre_v2}, {"spec_store_bypass", "Vulnerable"}}};
  }
  std::string refusal() const {
    return complaint([&] { make_loader(LoaderKind::kexec, paths)->check({.release = "6.1"}); });
  }

  const State off =
      reporting("Vulnerable; IBPB: disabled; STIBP: disabled; PBRSB-eIBRS: Not affected");
};

TEST_F(ProtectionRegisters, ABitThatTheKernelDoesNotReportIsFoundOnEachCore) {
  EXPECT_THAT(unreported_protections(off, paths), IsEmpty());
  set_register(1, efer, 0xD01U | 1U << 21U);
  set_register(2, efer, 0xD01U | 1U << 21U);
  set_register(0, spec_ctrl, 0b101);
  EXPECT_THAT(unreported_protections(off, paths),
              ElementsAre("Automatic IBRS (CPU 1-2)", "IBRS (CPU 0)", "SSBD (CPU 0)"));
  EXPECT_THAT(
      complaint<Failure>([&] { make_loader(LoaderKind::kexec, paths)->check_arrival(off); }),
      HasSubstr("still has Automatic IBRS"));
}

TEST_F(ProtectionRegisters, OneThatItReportsIsRight) {
  set_register(0, efer, 0xD01U | 1U << 21U);
  set_register(0, spec_ctrl, 0b10);
  EXPECT_THAT(
      unreported_protections(
          reporting("Mitigation: Enhanced / Automatic IBRS; IBPB: conditional; STIBP: always-on"),
          paths),
      IsEmpty());
  EXPECT_THAT(
      unreported_protections(reporting("Mitigation: Retpolines; IBRS_FW; STIBP: always-on"), paths),
      ElementsAre("Automatic IBRS (CPU 0)"));
}

TEST_F(ProtectionRegisters, KexecIsRefusedWhereTheyCannotBeRead) {
  EXPECT_EQ(refusal(), "(nothing was thrown)");
  fs::remove(root / "dev/cpu/2/msr");
  EXPECT_THAT(refusal(), AllOf(HasSubstr("cannot be checked"), HasSubstr("cpu/2/msr")));
  fs::remove_all(root / "lib");
  EXPECT_THAT(refusal(), HasSubstr("no msr driver"));
}

}  // namespace
}  // namespace mitsuite
