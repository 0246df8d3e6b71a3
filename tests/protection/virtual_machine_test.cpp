#include "protection/virtual_machine.h"

#include "tests/support/testing.h"

namespace mitsuite {
namespace {

Words notes_for(const std::string& model, const std::string& flags, const std::string& meltdown) {
  return virtual_machine_notes("model name\t: " + model + "\nflags\t\t: fpu " + flags + "\n",
                               {.vulnerabilities = {{"meltdown", meltdown}}});
}

TEST(VirtualMachine, AGenericModelAndMissingPcidAreNamed) {
  EXPECT_THAT(notes_for("Common KVM processor", "hypervisor invpcid", "Mitigation: PTI"),
              ElementsAre(HasSubstr("'Common KVM processor'"), HasSubstr("PCID")));
  EXPECT_THAT(notes_for("AMD EPYC-Rome Processor", "hypervisor", "Not affected"),
              ElementsAre(HasSubstr("generic")));
  EXPECT_THAT(
      notes_for("Intel(R) Xeon(R) Platinum 8259CL CPU", "hypervisor pcid", "Mitigation: PTI"),
      ElementsAre(HasSubstr("arch_capabilities")));
}

TEST(VirtualMachine, NothingIsSaidOfMetalOrOfAHostsOwnModel) {
  EXPECT_THAT(notes_for("Intel(R) Xeon(R) CPU E5520", "", "Mitigation: PTI"), IsEmpty());
  EXPECT_THAT(notes_for("AMD EPYC 7B13", "hypervisor", "Not affected"), IsEmpty());
  EXPECT_THAT(
      notes_for("Intel(R) Xeon(R) CPU", "hypervisor pcid arch_capabilities", "Mitigation: PTI"),
      IsEmpty());
}

}  // namespace
}  // namespace mitsuite
