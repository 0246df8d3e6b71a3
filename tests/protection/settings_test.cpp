#include "protection/settings.h"

#include "analysis/comparison.h"
#include "report/report.h"
#include "tests/support/made_up.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// A default boot of a Zen 3, as Linux reports it.
State zen3_state(const std::string& kernel = "6.18.2") {
  return {
      .kernel = kernel,
      .command_line = "ro",
      .vulnerabilities =
          {{"meltdown", "Not affected"},
           {"mds", "Not affected"},
           {"spec_rstack_overflow", "Mitigation: Safe RET"},
           {"spec_store_bypass", "Mitigation: Speculative Store Bypass disabled via prctl"},
           {"spectre_v1", "Mitigation: usercopy/swapgs barriers and __user pointer sanitization"},
           {"spectre_v2",
            "Mitigation: Retpolines; IBPB: conditional; IBRS_FW; STIBP: disabled; RSB filling; "
            "PBRSB-eIBRS: Not affected; BHI: Not affected"}},
      .smt = "notsupported"};
}

Setting offered(const std::string& name, const State& state = zen3_state()) {
  for (const Setting& setting : offered_settings(state, "x86_64")) {
    if (setting.configuration.name == name) return setting;
  }
  ADD_FAILURE() << name << " is not offered";
  return {};
}

Words offered_names(const State& state) {
  Words names;
  for (const Setting& setting : offered_settings(state, "x86_64"))
    names.push_back(setting.configuration.name);
  return names;
}

TEST(Settings, RunFromTheStrictestToTheWeakest) {
  const Words names = offered_names(zen3_state());
  const auto place = [&](const char* name) { return std::ranges::find(names, name); };
  EXPECT_LT(place("ssbd"), place("default"));
  EXPECT_LT(place("default"), place("trusted-users"));
  EXPECT_EQ(names.back(), "off");
}

TEST(Settings, SayWhoCouldReadWhat) {
  EXPECT_THAT(join(offered("off").effects.opens(), " "),
              AllOf(HasSubstr("local program"), HasSubstr("kernel's memory")));
  EXPECT_THAT(offered("off").effects.cves(), Contains("CVE-2023-20569"));
  EXPECT_THAT(offered("ssbd").effects.opens(), IsEmpty());
  EXPECT_THAT(offered("ssbd").effects.adds(), Not(IsEmpty()));
}

TEST(Settings, OneThatChangesNothingOrEverythingIsSaidTo) {
  EXPECT_EQ(offered("nopti").same_as, "default");
  EXPECT_TRUE(offered("trusted-users+no-guests").is_as_open_as_off);
  EXPECT_FALSE(offered("no-guests").is_as_open_as_off);
}

TEST(Settings, AHoleThatDefaultLeavesOpenIsNotCountedAgainstASetting) {
  State state = zen3_state();
  state.vulnerabilities["spec_store_bypass"] = "Vulnerable";
  for (const char* command_line : {"ro", "ro mitigations=auto,no_guest_host,no_guest_guest"}) {
    state.command_line = command_line;
    EXPECT_THAT(offered("off", state).effects.cves(), Not(Contains("CVE-2018-3639")))
        << command_line;
  }
  // Here the parameter may be why the protection is off, so a default boot may have it.
  state.command_line = "ro spec_store_bypass_disable=off";
  EXPECT_THAT(offered("off", state).effects.cves(), Contains("CVE-2018-3639"));
}

TEST(Settings, SayWhyAStricterOrAWeakerParameterChangesNothing) {
  State state = zen3_state();
  state.vulnerabilities["spec_store_bypass"] = "Vulnerable";
  EXPECT_THAT(predict_no_effect(offered("ssbd", state).configuration, state).value_or(""),
              HasSubstr("cannot protect any more strictly against Speculative Store Bypass"));
  const Configuration weaker = {.name = "lax", .parameters = {"spec_store_bypass_disable=off"}};
  EXPECT_THAT(predict_no_effect(weaker, state).value_or(""), HasSubstr("is not on to begin with"));
}

TEST(Settings, AnOldKernelOffersItsSingleSwitches) {
  EXPECT_THAT(offered_names(zen3_state("6.1.0-18")),
              AllOf(Not(Contains("trusted-users")), Contains("no-spectre-v2"), Contains("off")));
}

TEST(Settings, JoinedOnesShareOneMitigationsParameter) {
  // The kernel keeps only the last `mitigations=`.
  const Words parameters =
      choose_configurations({"trusted-users+no-guests"}, {}).front().parameters;
  ASSERT_EQ(parameters.size(), 1U);
  EXPECT_THAT(split_list(parameters.front()),
              UnorderedElementsAre("mitigations=auto", "no_user_kernel", "no_user_user",
                                   "no_guest_host", "no_guest_guest"));
  EXPECT_THAT(complaint([] { choose_configurations({"ssbd+nothing"}, {}); }), HasSubstr("nothing"));
}

TEST(Settings, TheReportIsOneTableThatWordsAGainAsAGain) {
  Result result = made_up({{.tests = {{"Redis", 0.8}},
                            .sides = {{"default", 1}, {"ssbd", 1.5}, {"trusted-users", 0.5}},
                            .noise = 0.0005}});
  for (Visit& visit : result.visits) {
    visit.state = zen3_state();
    visit.state.command_line =
        "ro " + join(choose_configurations({visit.configuration}, {}).front().parameters, " ");
  }
  const std::string table = comparison_table(compare(result, {.baseline = "default"}));
  EXPECT_THAT(table, ContainsRegex("\nssbd +costs 1[0-9.]+% [^\n]*(bypass_disable=on|force-on)\n"
                                   "default\n"
                                   "trusted-users +gives back 1[0-9.]+% [^\n]*local program"));
  EXPECT_THAT(table, HasSubstr("recommends no setting"));
}

}  // namespace
}  // namespace mitsuite
