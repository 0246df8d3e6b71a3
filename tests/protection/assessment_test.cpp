#include "protection/assessment.h"

#include "formats/dumps/state_dump.h"
#include "formats/text/file.h"
#include "protection/command_line.h"
#include "protection/configurations.h"
#include "protection/state.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

State state_of(const std::string& dump, std::optional<std::string> command_line = std::nullopt) {
  State state = parse_state_dump(dump, "dump");
  state.command_line = std::move(command_line);
  return state;
}

std::string earned(const std::string& dump,
                   std::optional<std::string> command_line = std::nullopt) {
  return assess(state_of(dump, std::move(command_line))).configuration;
}

constexpr const char* all_on =
    "meltdown:Mitigation: PTI\nspectre_v2:Mitigation: Retpolines; BHI: Vulnerable\n";
constexpr const char* all_off = "meltdown:Vulnerable\nspectre_v2:Vulnerable; STIBP: disabled\n";

TEST(Assessment, TheStateEarnsTheName) {
  EXPECT_EQ(earned(all_on), "default");
  EXPECT_EQ(earned(all_off), "off");
  EXPECT_EQ(earned("meltdown:Vulnerable\nspectre_v2:Mitigation: Retpolines"), "custom");
  EXPECT_EQ(earned("meltdown:Not affected"), "unknown");
  EXPECT_EQ(earned("meltdown:Not affected", "mitigations=off"), "off");
  EXPECT_EQ(earned(all_on, "mitigations=auto,nosmt"), "custom");
  EXPECT_EQ(earned(all_on, "spectre_bhi=off"), "custom");
}

TEST(Assessment, ACommandLineAloneIsNeverOff) {
  EXPECT_EQ(earned(all_on, "mitigations=off"), "custom");
}

TEST(Assessment, SomeLinesSayMitigationWhenOff) {
  EXPECT_EQ(earned(std::string(all_off) +
                   "l1tf:Mitigation: PTE Inversion\ntsx_async_abort:Mitigation: TSX disabled\n"
                   "itlb_multihit:KVM: Mitigation: VMX disabled"),
            "off");
}

TEST(Assessment, SomeLinesSayVulnerableWhileTheCodeRuns) {
  for (const char* line : {"mds:Vulnerable: Clear CPU buffers attempted, no microcode",
                           "spec_rstack_overflow:Vulnerable: Safe RET, no microcode"}) {
    EXPECT_EQ(earned(std::string(all_off) + line), "custom") << line;
    EXPECT_EQ(earned(std::string(all_on) + line), "default") << line;
  }
}

TEST(Assessment, AParameterThatDidNothingIsAMismatch) {
  const Configuration lean{"lean", {"pti=off"}};
  EXPECT_THAT(label_mismatch(lean, state_of(all_on, "pti=off")).value_or(""),
              HasSubstr("had no effect"));
  EXPECT_THAT(label_mismatch(lean, state_of(all_off, "quiet")).value_or(""),
              HasSubstr("lacks pti=off"));
  EXPECT_FALSE(label_mismatch(lean, state_of(all_off, "pti=off")));
}

TEST(StateDump, ReadsLscpuWithWrappedLines) {
  const State state = state_of(
      "Model name:  X\nVulnerabilities:\n  Spec store bypass: Mitigation; Speculative Store\n     "
      "Bypass disabled via "
      "prctl\n"
      "  Spectre v2:  Mitigation; Retpolines;\n     BHI: Not affected\n  Srbds:  Not affected\n");
  EXPECT_EQ(
      state.vulnerabilities,
      (TextMap{{"spec_store_bypass", "Mitigation: Speculative Store Bypass disabled via prctl"},
               {"spectre_v2", "Mitigation: Retpolines; BHI: Not affected"},
               {"srbds", "Not affected"}}));
}

TEST(StateDump, RefusesOtherTextAndTwoDumpsInOne) {
  EXPECT_THAT(complaint([] { state_of("hello: world"); }), HasSubstr("no vulnerability lines"));
  EXPECT_THAT(complaint([] { state_of(std::string(all_on) + all_off); }),
              HasSubstr("dump:3: meltdown appears twice"));
}

TEST(KernelCommandLine, ConflictingTokensAreRemovedAndOursGoBeforeTheDashes) {
  EXPECT_EQ(
      with_protection_parameters(R"(ro pti=on a="b c" mitigations=auto,nosmt -- nospectre_v2 x)",
                                 {"mitigations=off"}),
      R"(ro a="b c" mitigations=off -- x)");
  EXPECT_EQ(mitigations_setting(R"(mitigations=auto mitigations="off" -- mitigations=auto)"),
            "off");
}

TEST(Configurations, DefineTakesOnlyPlainProtectionParameters) {
  EXPECT_THAT(define_configuration("lean=pti=off mds=off").parameters,
              ElementsAre("pti=off", "mds=off"));
  for (const char* bad : {"a=init=/bin/sh", "a=pti=\"off\"", "a=pti=off;reboot", "a=pti=off pti=on",
                          "off=nopti", "a", "a=kernel=/none"}) {
    EXPECT_THROW(define_configuration(bad), InputError) << bad;
  }
}

TEST(Configurations, OldKernelsGetTheOlderList) {
  const Configuration off = choose_configurations({"off"}, {}).front();
  EXPECT_THAT(boot_parameters(off, "4.19.0-6"),
              AllOf(Contains("nopti"), Contains("mitigations=off")));
  EXPECT_THAT(boot_parameters(off, "5.10.0", "x86_64"), ElementsAre("mitigations=off"));
}

std::string expected_for_reference_state(const std::string& file, std::string_view label) {
  if (!label.starts_with("see"))
    return label.starts_with("partial") ? "custom" : std::string(before(label, " "));
  for (const char* ending : {"auto.txt", "quoted_pti.txt", "vectors.txt", "-mds_off.txt"}) {
    if (file.ends_with(ending)) return "default";
  }
  for (const char* ending : {"-off.txt", "then_off.txt", "quoted.txt", "legacy_list.txt",
                             "6.12-Haswell-v2-off_pti_on.txt"}) {
    if (file.ends_with(ending)) return "off";
  }
  return "custom";
}

TEST(ReferenceStates, EachDumpEarnsItsLabel) {
  REQUIRE_REFERENCE();
  const fs::path samples = reference_folder() / "samples/states";
  const std::string index = read_text(samples / "INDEX.tsv");
  ASSERT_GT(lines(index).size(), 50U);
  for (const auto line : lines(*after(index, "\n"))) {
    const auto fields = split(line, "\t");
    const std::string file(fields[0]);
    const auto command_line =
        fields[3] == "unknown" ? std::nullopt : std::optional<std::string>(fields[3]);
    EXPECT_EQ(earned(read_text(samples / file), command_line),
              expected_for_reference_state(file, fields[2]))
        << file;
  }
}

}  // namespace
}  // namespace mitsuite
