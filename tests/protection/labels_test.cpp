#include "formats/dumps/state_dump.h"
#include "formats/text/file.h"
#include "protection/assessment.h"
#include "protection/attack_vectors.h"
#include "protection/configurations.h"
#include "protection/mitigations.h"
#include "protection/settings.h"
#include "protection/state.h"
#include "protection/switches.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

using TextOrNone = std::optional<std::string>;

State booted(const TextMap& lines, const TextOrNone& command_line,
             const std::string& kernel = "6.18.2", const std::string& smt = "") {
  return {.kernel = kernel, .command_line = command_line, .vulnerabilities = lines, .smt = smt};
}

std::string label_for(const TextMap& lines, const TextOrNone& command_line) {
  return assess(booted(lines, command_line)).configuration;
}

TextMap changed(TextMap lines, const TextMap& changes) {
  for (const auto& [file, line] : changes) lines[file] = line;
  return lines;
}

Configuration built_in(const std::string& name) {
  return choose_configurations({name}, {}).front();
}

std::string refusal(const std::string& name, const State& state) {
  return label_mismatch(built_in(name), state).value_or("");
}

constexpr const char* swapgs_on =
    "Mitigation: usercopy/swapgs barriers and __user pointer sanitization";
constexpr const char* swapgs_off =
    "Vulnerable: __user pointer sanitization and usercopy barriers only; no swapgs barriers";
constexpr const char* no_guests = "mitigations=auto,no_guest_host,no_guest_guest";
constexpr const char* trusted_users = "mitigations=auto,no_user_kernel,no_user_user";

TextMap skylake_lines() {
  return {{"l1tf", "Mitigation: PTE Inversion; VMX: conditional cache flushes, SMT vulnerable"},
          {"mds", "Mitigation: Clear CPU buffers; SMT vulnerable"},
          {"meltdown", "Mitigation: PTI"},
          {"spec_store_bypass", "Mitigation: Speculative Store Bypass disabled via prctl"},
          {"spectre_v1", swapgs_on},
          {"spectre_v2", "Mitigation: IBRS; IBPB: conditional; STIBP: conditional"},
          {"vmscape", "Mitigation: IBPB before exit to userspace"}};
}

TextMap zen3_guest_lines() {
  return {{"l1tf", "Not affected"},
          {"meltdown", "Not affected"},
          {"retbleed", "Not affected"},
          {"spec_rstack_overflow", "Mitigation: Safe RET"},
          {"spectre_v1", swapgs_on},
          {"spectre_v2", "Mitigation: Retpolines; IBPB: conditional; STIBP: always-on"},
          {"vmscape", "Not affected"}};
}

TEST(Labels, LinesThatADefaultBootAlsoShowsNeverEarnOff) {
  const std::vector<TextMap> machines = {
      {{"spectre_v2", "Mitigation: CSV2, but not BHB"}, {"spec_store_bypass", "Vulnerable"}},
      {{"meltdown", "Vulnerable"}, {"spectre_v2", "Vulnerable"}},
      {{"meltdown", "Vulnerable: L1D private per thread"},
       {"l1tf", "Vulnerable: L1D private per thread"},
       {"spectre_v1", "Vulnerable, ori31 speculation barrier enabled"},
       {"spectre_v2", "Mitigation: Indirect branch serialisation (kernel only)"}},
      {{"gather_data_sampling", "Vulnerable"}}};
  for (const auto& lines : machines) {
    SCOPED_TRACE(lines.begin()->second);
    EXPECT_EQ(label_for(lines, std::nullopt), "unknown");
    EXPECT_EQ(label_for(lines, "ro quiet"), "default");
    EXPECT_EQ(label_for(lines, "ro mitigations=off"), "off");
    EXPECT_THAT(refusal("off", booted(lines, "ro quiet")), HasSubstr("the state is 'default'"));
  }
}

TEST(Labels, OneParameterIsNotOffWhileOtherLinesAreInDoubt) {
  const TextMap lines = {{"spectre_v2", "Vulnerable"}, {"spec_store_bypass", "Vulnerable"}};
  EXPECT_EQ(label_for(lines, "nospectre_v2"), "custom");
  EXPECT_EQ(label_for(lines, "nospectre_v2 ssbd=force-off"), "off");
}

TEST(Labels, Arm64HardeningRunsEvenWithoutBhb) {
  const TextMap lines = {{"spectre_v2", "Mitigation: Branch predictor hardening, but not BHB"}};
  EXPECT_EQ(label_for(lines, std::nullopt), "default");
  EXPECT_EQ(label_for(lines, "mitigations=off"), "custom");
  EXPECT_EQ(label_for(lines, "nospectre_bhb"), "custom");
}

TEST(Labels, APlainCommandLineIsDefaultWhateverTheBuildLeavesOff) {
  for (const char* file : {"gather_data_sampling", "meltdown", "mds", "spec_rstack_overflow"}) {
    const TextMap lines = changed(skylake_lines(), {{file, "Vulnerable"}});
    const Assessment found = assess(booted(lines, "ro quiet"));
    EXPECT_EQ(found.label, EarnedLabel::default_boot) << file;
    EXPECT_THAT(found.notes, ElementsAre(AllOf(HasSubstr("leaves off"), HasSubstr(file))));
    EXPECT_EQ(label_for(lines, std::nullopt), "custom") << file;
  }
  const TextMap no_gds = changed(skylake_lines(), {{"gather_data_sampling", "Vulnerable"}});
  EXPECT_EQ(label_for(no_gds, "gather_data_sampling=off"), "custom");
}

TEST(Labels, EverythingOffIsOffEvenWithAPlainCommandLine) {
  const Assessment found = assess(booted(
      {{"spectre_v1", swapgs_off}, {"spectre_v2", "Vulnerable; IBPB: disabled"}}, "ro quiet"));
  EXPECT_EQ(found.label, EarnedLabel::off);
  EXPECT_THAT(found.notes, ElementsAre(HasSubstr("does not ask for this")));
}

TEST(Labels, AChangedRuntimeSwitchIsNotDefault) {
  for (const char* flush : {"vulnerable", "cache flushes, SMT vulnerable"}) {
    const std::string line = std::string("Mitigation: PTE Inversion; VMX: ") + flush;
    EXPECT_EQ(label_for(changed(skylake_lines(), {{"l1tf", line}}), "ro"), "custom") << flush;
  }
  EXPECT_EQ(assess(booted(zen3_guest_lines(), "ro", "6.1.0", "off")).label, EarnedLabel::custom);
  State red_hat = booted(changed(skylake_lines(), {{"meltdown", "Vulnerable"}}), "ro", "3.10.0");
  red_hat.switches["pti_enabled"] = "0";
  EXPECT_EQ(assess(red_hat).label, EarnedLabel::custom);
  red_hat.vulnerabilities = {{"meltdown", "Vulnerable"}, {"spec_store_bypass", "Vulnerable"}};
  EXPECT_EQ(assess(red_hat).label, EarnedLabel::off);
  red_hat.switches = {{"pti_enabled", "1"}, {"retp_enabled", "1"}};
  red_hat.vulnerabilities = {{"meltdown", "Mitigation: PTI"},
                             {"spectre_v2", "Vulnerable: Retpoline without IBPB"}};
  EXPECT_EQ(assess(red_hat).label, EarnedLabel::default_boot);
}

TEST(OptOuts, AreCustomOnlyIfTheyTurnedSomethingOff) {
  const Assessment idle = assess(booted(zen3_guest_lines(), no_guests));
  EXPECT_EQ(idle.label, EarnedLabel::default_boot);
  EXPECT_THAT(idle.notes, ElementsAre(AllOf(HasSubstr("no_guest_host, no_guest_guest"),
                                            HasSubstr("nothing off"))));
  const TextMap no_vmscape = changed(skylake_lines(), {{"vmscape", "Vulnerable"}});
  EXPECT_EQ(label_for(no_vmscape, no_guests), "custom");
  EXPECT_EQ(assess(booted(no_vmscape, no_guests, "6.12.57")).label, EarnedLabel::default_boot);
  EXPECT_EQ(
      label_for(changed(skylake_lines(), {{"gather_data_sampling", "Vulnerable"}}), no_guests),
      "default");
  EXPECT_EQ(label_for(changed(zen3_guest_lines(), {{"spectre_v1", swapgs_off}}), trusted_users),
            "custom");
}

TEST(OptOuts, AProtectionThatIsOnlyNarrowedIsNoted) {
  const TextMap lines =
      changed(zen3_guest_lines(), {{"tsa", "Mitigation: Clear CPU buffers: user/kernel boundary"}});
  const Assessment found = assess(booted(lines, no_guests));
  EXPECT_EQ(found.label, EarnedLabel::default_boot);
  EXPECT_THAT(found.off, ElementsAre("tsa"));
  EXPECT_THAT(found.notes, ElementsAre(HasSubstr("tsa (on entering a guest)")));
}

TEST(OptOuts, AreReadAsTheKernelReadsThem) {
  EXPECT_THAT(opt_out_names(opt_outs_in("mitigations=,no_cross_thread")),
              ElementsAre("no_cross_thread"));
  EXPECT_THAT(opt_out_names(opt_outs_in("mitigations=auto,nosmt,no_user_user,typo,no_guest_host")),
              ElementsAre("no_user_user"));
  EXPECT_THAT(opt_outs_in("mitigations=no_guest_host -- mitigations=,no_user_user"), IsEmpty());
  EXPECT_THAT(complaint([] { define_configuration("a=mitigations=auto,no_guests"); }),
              HasSubstr("no_guest_host"));
}

Words cves_opened_by(const Configuration& configuration, const State& state) {
  return predict_effects(configuration.parameters, state).cves();
}

TEST(OptOuts, OpenOnlyTheCvesWhoseVectorsAreAllOff) {
  const State skylake = booted(skylake_lines(), "ro");
  EXPECT_THAT(cves_opened_by(built_in("no-guests"), skylake), ElementsAre("CVE-2025-40300"));
  EXPECT_THAT(cves_opened_by(built_in("trusted-users"), skylake),
              ElementsAre("CVE-2017-5753", "CVE-2017-5754", "CVE-2018-3639", "CVE-2019-1125"));
  EXPECT_THAT(cves_opened_by(built_in("no-guests"), booted(zen3_guest_lines(), "ro")), IsEmpty());
  EXPECT_THAT(
      cves_opened_by(define_configuration("a=mitigations=,no_user_kernel,no_guest_host"), skylake),
      AllOf(Contains("CVE-2017-5715"), Contains("CVE-2018-3646"), Not(Contains("CVE-2018-12126"))));
}

TEST(OptOuts, AreRefusedOnKernelsThatIgnoreThem) {
  for (const auto& configuration : {built_in("no-guests"), built_in("trusted-users"),
                                    define_configuration("a=mitigations=,no_cross_thread")}) {
    for (const char* release : {"6.1.0-41-amd64", "6.9.0", "6.16.12"}) {
      EXPECT_THAT(complaint([&] { boot_parameters(configuration, release); }),
                  AllOf(HasSubstr("6.17"), HasSubstr(release)));
    }
  }
  EXPECT_TRUE(reads_opt_outs("6.17.0-5-generic", "x86_64"));
  EXPECT_TRUE(reads_opt_outs("7.0.1", "x86_64"));
  EXPECT_FALSE(reads_opt_outs("6.18.2", "aarch64"));
  EXPECT_THAT(refusal("no-guests", booted(zen3_guest_lines(), no_guests, "6.12.57")),
              HasSubstr("ignores"));
  const TextMap arm64 = {{"spectre_v1", "Mitigation: __user pointer sanitization"}};
  EXPECT_THAT(refusal("no-guests", booted(arm64, no_guests)), HasSubstr("ignores"));
  EXPECT_THAT(refusal("trusted-users", booted(skylake_lines(), trusted_users)),
              HasSubstr("had no effect"));
  const TextMap no_vmscape = changed(skylake_lines(), {{"vmscape", "Vulnerable"}});
  EXPECT_EQ(refusal("no-guests", booted(no_vmscape, no_guests)), "");
}

TEST(NoSmt, IsNotStoredIfSmtStayedOn) {
  const auto boot = [](const char* smt) {
    return booted(zen3_guest_lines(), "mitigations=auto,nosmt", "6.12.57", smt);
  };
  EXPECT_THAT(refusal("nosmt", boot("on")), HasSubstr("SMT is still on"));
  EXPECT_THAT(refusal("nosmt", boot("notsupported")), HasSubstr("no SMT"));
  EXPECT_EQ(refusal("nosmt", boot("off")), "");
  EXPECT_EQ(assess(boot("on")).label, EarnedLabel::default_boot);
  EXPECT_EQ(assess(boot("off")).label, EarnedLabel::custom);
}

TEST(PredictNoEffect, TellsWhichConfigurationsWouldChangeNothing) {
  const State zen3 = booted(zen3_guest_lines(), "ro", "6.18.2", "on");
  const State skylake = booted(skylake_lines(), "ro", "6.18.2", "on");
  for (const char* name : {"nosmt", "nopti", "l1tf-full", "no-guests"}) {
    EXPECT_TRUE(predict_no_effect(built_in(name), zen3)) << name;
    EXPECT_FALSE(predict_no_effect(built_in(name), skylake)) << name;
  }
  for (const char* name : {"default", "off", "trusted-users"})
    EXPECT_FALSE(predict_no_effect(built_in(name), zen3)) << name;
  EXPECT_FALSE(predict_no_effect(define_configuration("smt-off=nosmt"), zen3));
  EXPECT_FALSE(predict_no_effect(define_configuration("forced=pti=on"), zen3));
}

TEST(Arm64, OffAlsoTurnsOffTheKptiThatKaslrForces) {
  const Configuration off{.name = "off", .parameters = {"mitigations=off"}};
  EXPECT_THAT(boot_parameters(off, "6.12.0", "aarch64"), ElementsAre("mitigations=off", "kpti=0"));
  EXPECT_THAT(boot_parameters(off, "6.12.0", "x86_64"), ElementsAre("mitigations=off"));

  const std::string start = "Booting Linux on physical CPU 0x0\n";
  const std::string kpti = "CPU features: detected: Kernel page table isolation (KPTI)\n";
  EXPECT_EQ(kpti_in_arm64_log(start + kpti), true);
  EXPECT_EQ(kpti_in_arm64_log(start), false);
  EXPECT_EQ(kpti_in_arm64_log("eth0: link up\n"), std::nullopt);

  State state{.command_line = "ro",
              .vulnerabilities = {{"meltdown", "Not affected"}},
              .switches = {{kpti_switch, "1"}}};
  EXPECT_THAT(all_on_but_one(state, "aarch64"),
              ElementsAre(::testing::Field(&Configuration::parameters, ElementsAre("kpti=0"))));
  state.command_line = "mitigations=off";
  EXPECT_THAT(label_mismatch(off, state).value_or(""), HasSubstr("also has kpti=0"));
  state.switches[kpti_switch] = "0";
  EXPECT_EQ(label_mismatch(off, state), std::nullopt);
}

TEST(Arm64, AKernelThatIgnoresOffForBhbIsNamedAsTheCause) {
  const State state{.command_line = "mitigations=off kpti=0",
                    .vulnerabilities = {{"spectre_v2", "Mitigation: CSV2, BHB"}}};
  EXPECT_THAT(label_mismatch({.name = "off"}, state).value_or(""), HasSubstr("from about 6.18"));
}

TEST(Zen6, ItsSrsoProtectionIsOnAndCanBeSwitchedAlone) {
  State state{.command_line = "ro",
              .vulnerabilities = {{"spec_rstack_overflow", "Mitigation: IBPB on context switch"}}};
  EXPECT_THAT(assess(state).on, ElementsAre("spec_rstack_overflow"));
  EXPECT_EQ(assess(state).label, EarnedLabel::default_boot);
  EXPECT_EQ(all_on_but_one(state, "x86_64").at(0).name, "no-return-thunks");
  state.command_line = "mitigations=off";
  EXPECT_EQ(assess(state).label, EarnedLabel::custom);
}

TEST(Labels, MitigationsOffLiftsGhostwritesProtection) {
  const std::string file = SOURCE_DIR "/tests/cases/states/ghostwrite.txt";
  const TextMap lines = parse_state_dump(read_text(file), file).vulnerabilities;
  EXPECT_EQ(label_for(lines, "mitigations=off"), "custom");
  EXPECT_EQ(label_for(lines, std::nullopt), "default");
  EXPECT_EQ(label_for(changed(lines, {{"ghostwrite", "Vulnerable"}}), "mitigations=off"), "off");
}

}  // namespace
}  // namespace mitsuite
