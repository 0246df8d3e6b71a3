#include "analysis/comparison.h"
#include "report/finding_text.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class Surroundings : public ::testing::Test {
 protected:
  // Each trial of that side took a second, and has this counter.
  void count(const std::string& configuration, const char* counter, double value) {
    for (auto& sample : result.tests.at(0).samples) {
      if (result.visits[sample.visit].configuration != configuration) continue;
      sample.trials.at(0).seconds = 1;
      sample.trials.at(0).counters[counter] = value;
    }
  }

  void make_guests(const TextMap& guest_lines, const TextMap& host_lines) {
    for (auto& visit : result.visits) {
      visit.host_state = State{.vulnerabilities = host_lines};
      if (visit.configuration == "default") visit.state.vulnerabilities = guest_lines;
    }
  }

  std::string warnings() const { return join(warning_sentences(compare(result)), "\n"); }

  Result result = result_of(
      "m,off,p,t,100,higher,1\nm,default,p,t,93,higher,1\n"
      "m,off,p,t,102,higher,2\nm,default,p,t,96,higher,2\n");
};

TEST_F(Surroundings, ANeighbourOnOneSideIsWarnedOf) {
  count("off", foreign_cpu_seconds, 0.01);
  count("default", foreign_cpu_seconds, 1.0);
  EXPECT_THAT(warnings(), HasSubstr("kept 0.0 processors busy under off, and 1.0 under default"));
}

TEST_F(Surroundings, ANeighbourOnBothSidesIsNoDifference) {
  count("off", foreign_cpu_seconds, 0.95);
  count("default", foreign_cpu_seconds, 1.0);
  EXPECT_EQ(warnings(), "");
}

TEST_F(Surroundings, ASideThatRecordedNoLoadIsNotTakenToHaveHadNone) {
  count("default", foreign_cpu_seconds, 1.0);
  EXPECT_EQ(warnings(), "");
}

TEST_F(Surroundings, StealTimeIsAShareOfTheProcessorsTimeAlone) {
  count("default", "user_seconds", 0.97);
  count("default", "steal_seconds", 0.03);
  count("default", server_cpu_seconds, 0.9);
  count("default", warm_up_seconds, 20);
  EXPECT_THAT(warnings(), HasSubstr("took 3% of the processor time"));
}

TEST_F(Surroundings, TurnsOnOneSideAloneAreWarnedOf) {
  count("default", turn_count, 50);
  EXPECT_THAT(warnings(), HasSubstr("off and default did not take turns in the same share"));
  count("off", turn_count, 40);
  EXPECT_EQ(warnings(), "");
}

TEST_F(Surroundings, ACommandIsShortIfItsShellTakesATwentiethOfIt) {
  count("default", launch_seconds, 0.04);
  EXPECT_EQ(warnings(), "");
  count("default", launch_seconds, 0.06);
  EXPECT_THAT(warnings(), HasSubstr("includes up to 60 ms for starting a shell"));
}

TEST_F(Surroundings, ALoadThatFinishedFewRequestsOnEitherSideIsWarnedOf) {
  count("off", operation_count, 100);
  EXPECT_EQ(warnings(), "");
  count("default", operation_count, 99);
  EXPECT_THAT(warnings(), HasSubstr("finished fewer than 100 requests"));
}

TEST_F(Surroundings, AGuestWithOtherProtectionsThanItsHostIsWarnedOf) {
  make_guests({{"mds", "Vulnerable: Clear CPU buffers attempted, no microcode"},
               {"meltdown", "Mitigation: PTI"},
               {"spectre_v1", "Mitigation: usercopy/swapgs barriers"},
               {"spectre_v2", "Mitigation: Retpolines; STIBP: disabled"}},
              {{"mds", "Not affected"},
               {"meltdown", "Not affected"},
               {"spectre_v1", "Mitigation: usercopy/swapgs barriers"},
               {"spectre_v2", "Mitigation: Enhanced IBRS; STIBP: disabled"}});
  EXPECT_THAT(warnings(),
              AllOf(HasSubstr("differ from its host's in"), HasSubstr("mds"), HasSubstr("meltdown"),
                    HasSubstr("spectre_v2"), Not(HasSubstr("spectre_v1"))));
}

TEST_F(Surroundings, AGuestThatDiffersOnlyInDetailsIsNot) {
  make_guests({{"spectre_v2", "Mitigation: Retpolines; STIBP: disabled"}},
              {{"spectre_v2", "Mitigation: Retpolines; STIBP: conditional"}});
  EXPECT_THAT(warnings(), Not(HasSubstr("host's")));
}

TEST_F(Surroundings, OnlyAGuestsSmtSiblingsAreCalledUnreal) {
  for (auto& visit : result.visits) visit.state.smt = visit.configuration == "off" ? "on" : "off";
  EXPECT_THAT(warnings(), Not(HasSubstr("share no core")));
  make_guests({}, {});
  EXPECT_THAT(warnings(), HasSubstr("share no core"));
}

TEST_F(Surroundings, WhatNoGuestCanHaveIsNotComparedButBhiIs) {
  const std::string spectre_v2 = "Mitigation: Enhanced / Automatic IBRS; IBPB: conditional; BHI: ";
  TextMap guest = {{"gather_data_sampling", "Unknown: Dependent on hypervisor status"},
                   {"srbds", "Unknown: Dependent on hypervisor status"},
                   {"vmscape", "Not affected"},
                   {"spectre_v2", spectre_v2 + "BHI_DIS_S"}};
  const TextMap host = {{"gather_data_sampling", "Mitigation: Microcode"},
                        {"srbds", "Mitigation: Microcode"},
                        {"vmscape", "Mitigation: IBPB before exit to userspace"},
                        {"spectre_v2", spectre_v2 + "BHI_DIS_S"}};
  make_guests(guest, host);
  EXPECT_EQ(warnings(), "");
  guest["spectre_v2"] = spectre_v2 + "SW loop, KVM: SW loop";
  make_guests(guest, host);
  EXPECT_THAT(warnings(), HasSubstr("spectre_v2 (BHI)"));
}

TEST_F(Surroundings, OnIntelWithEnhancedIbrsTheOffGuestIsSaidToPayExtra) {
  const TextMap lines = {{"spectre_v2", "Mitigation: Enhanced / Automatic IBRS"}};
  make_guests(lines, lines);
  for (auto& visit : result.visits) visit.facts[fact::vendor] = "AMD";
  EXPECT_EQ(warnings(), "");
  for (auto& visit : result.visits) visit.facts[fact::vendor] = "Intel";
  EXPECT_THAT(warnings(), AllOf(HasSubstr("the guest for 'off'"), HasSubstr("--in-guest")));
}

TEST_F(Surroundings, ASlowClockIsNamedWhetherOneBootHadItOrAll) {
  for (auto& visit : result.visits) visit.facts[fact::clocksource] = "tsc";
  EXPECT_EQ(warnings(), "");
  result.visits.back().facts[fact::clocksource] = "hpet, by system call";
  EXPECT_THAT(warnings(), HasSubstr("hpet, by system call"));
  for (auto& visit : result.visits) visit.facts[fact::clocksource] = "kvm-clock, by system call";
  EXPECT_THAT(warnings(), HasSubstr("each reading of the clock was a system call"));
}

}  // namespace
}  // namespace mitsuite
