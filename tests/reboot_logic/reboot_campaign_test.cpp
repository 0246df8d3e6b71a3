#include "host/machine.h"
#include "routes/reboot/caps.h"
#include "routes/reboot/lasting_folder.h"
#include "tests/reboot_logic/fake_machine.h"

namespace mitsuite {
namespace {

class RebootLogic : public ::testing::Test {
 protected:
  void run_to_rest(const Words& configurations, int rounds = 1) {
    machine.run(machine.plan(configurations, rounds));
    machine.come_to_rest();
  }

  void at(const std::string& name, const std::function<void()>& action) {
    machine.on_step = [name, action](const std::string& step) {
      if (step == name) action();
    };
  }

  // The 'default' visit is made, and the machine is in its 'off' boot, before the unit starts.
  void enter_second_boot() {
    machine.run(machine.plan({"default", "off"}));
    machine.boot();
    machine.start_unit();
    machine.boot();
    ASSERT_THAT(machine.state().command_line.value(), HasSubstr("mitigations=off"));
  }

  void expect_no_reboot(const std::string& reason) {
    EXPECT_THAT(machine.errors, ElementsAre(HasSubstr(reason)));
    EXPECT_THAT(machine.steps, Not(Contains("arm")));
    EXPECT_FALSE(machine.going_down);
    machine.expect_clean_end();
  }

  fs::path staged(const std::string& name) const { return machine.staging->folder() / name; }

  FakeMachine machine;
};

TEST_F(RebootLogic, EachVisitGetsItsOwnBootAndTheLastBootIsTheUsualOne) {
  run_to_rest({"off", "default"}, 2);
  machine.expect_clean_end();
  EXPECT_EQ(machine.boots, 5);
  EXPECT_EQ(machine.trials_made, 8U);
  EXPECT_EQ(machine.safety_net_reboots, 0);
  EXPECT_EQ(machine.early_end(), "");
  EXPECT_THAT(machine.errors, IsEmpty());
}

TEST_F(RebootLogic, DefaultKeepsTheUsualKernelAfterABootOfAnOldOne) {
  run_to_rest({"old", "default"}, 2);
  machine.expect_clean_end();
  EXPECT_THAT(machine.stored_visits(),
              ElementsAre("old 6.1.0-47", "default 6.1.0-59", "default 6.1.0-59", "old 6.1.0-47"));
}

TEST_F(RebootLogic, ThreeConfigurationsOverTwoKernelsFinishEveryRound) {
  run_to_rest({"off", "default", "old"}, 3);
  machine.expect_clean_end();
  EXPECT_EQ(machine.stored_visits().size(), 9U);
  EXPECT_EQ(machine.early_end(), "");
}

TEST_F(RebootLogic, ABootThatRunsAnotherKernelStoresNothing) {
  machine.alter_boot = [](State& state) { state.kernel = usual_release; };
  run_to_rest({"old", "default"});
  machine.expect_clean_end();
  EXPECT_EQ(machine.trials_made, 0U);
  EXPECT_THAT(machine.early_end(), HasSubstr("runs kernel 6.1.0-59, and not 6.1.0-47"));
}

TEST_F(RebootLogic, AnUpdatedUsualKernelChangesNoLabelAndRaisesNoAlarm) {
  machine.run(machine.plan({"off", "default"}));
  machine.usual_kernel = "6.1.0-60";
  machine.alter_boot = [](State& state) {
    if (state.kernel == "6.1.0-60") state.vulnerabilities["spectre_v2"] += "; BHI: Retpoline";
  };
  machine.come_to_rest();
  machine.expect_clean_end();
  EXPECT_EQ(machine.early_end(), "");
  EXPECT_THAT(machine.notices, Contains(HasSubstr("now boots kernel 6.1.0-60")));
}

TEST_F(RebootLogic, AUsualBootThatHasLostProtectionsRaisesTheAlarm) {
  const State original = fake_kernel_state(usual_release, "ro nosmt");
  for (const char* release : {usual_release, "6.1.0-60"}) {
    EXPECT_NE(unexpected_change(original, fake_kernel_state(release, "ro mitigations=off")), "");
    State weaker = fake_kernel_state(release, "ro nosmt");
    weaker.vulnerabilities["meltdown"] = "Vulnerable";
    EXPECT_THAT(unexpected_change(original, weaker), HasSubstr("meltdown"));
  }
  machine.run(machine.plan({"off"}));
  machine.usual_command_line += " mitigations=off";
  machine.come_to_rest();
  EXPECT_THAT(machine.early_end(), HasSubstr("THE MACHINE IS NOT AS IT WAS"));
}

TEST_F(RebootLogic, ADefaultEntryThatCopiedOurCommandLineDoesNotRebootForEver) {
  machine.run(machine.plan({"off"}));
  machine.usual_command_line = machine.armed.value().command_line;
  machine.come_to_rest();
  EXPECT_LT(machine.boots, 7);
  EXPECT_THAT(machine.early_end(), AllOf(HasSubstr("NOT AS IT WAS"), HasSubstr("default boot")));
}

TEST_F(RebootLogic, AnEntryThatDoesNotBootIsTriedTwice) {
  machine.entries_boot = false;
  run_to_rest({"off"});
  machine.expect_clean_end();
  EXPECT_EQ(machine.boots, 2);
  EXPECT_THAT(machine.early_end(), HasSubstr("the entry for 'off' did not boot, twice"));
}

TEST_F(RebootLogic, AKernelThatIsRemovedMeanwhileEndsTheCampaign) {
  at("trial", [&] { fs::remove(machine.paths.file("/boot/vmlinuz-6.1.0-47")); });
  run_to_rest({"off", "old"});
  machine.expect_clean_end();
  EXPECT_THAT(machine.early_end(), HasSubstr("has been removed"));
}

TEST_F(RebootLogic, ATrialThatAlwaysBringsTheMachineDownMeetsTheLimitOfBoots) {
  at("trial", [&] { machine.cut_power(); });
  run_to_rest({"off"});
  machine.expect_clean_end();
  EXPECT_EQ(machine.campaign_boots, boot_limit(machine.plan({"off"})));
  EXPECT_THAT(machine.early_end(), HasSubstr("its limit of 4 boots"));
}

TEST_F(RebootLogic, SystemdEndsAHangWithinTheLimitOfTime) {
  const auto allowed = time_limit(machine.plan({"default", "off"})) + time_to_end;
  const std::int64_t start = machine.clock;
  at("trial", [&] {
    if (machine.boots == 1) machine.clock += 900;
    if (machine.boots == 2) machine.hang();
  });
  run_to_rest({"default", "off"});
  machine.expect_clean_end();
  EXPECT_LE(machine.clock - start, allowed.count() + 120) << "with two boots of a minute";
  EXPECT_THAT(machine.early_end(), HasSubstr("its limit of time"));
}

TEST_F(RebootLogic, AnInhibitorIsWaitedFor) {
  at("trial", [&] { machine.refusals = 20; });
  run_to_rest({"off"});
  machine.expect_clean_end();
  EXPECT_EQ(machine.forced_reboots + machine.safety_net_reboots, 0);
  EXPECT_EQ(machine.early_end(), "");
}

TEST_F(RebootLogic, AnInhibitorThatStaysIsOverriddenInOurBoots) {
  at("trial", [&] { machine.refusals = 1'000'000; });
  run_to_rest({"off"});
  machine.expect_clean_end();
  EXPECT_EQ(machine.forced_reboots, 1);
  EXPECT_EQ(machine.safety_net_reboots, 0);
}

TEST_F(RebootLogic, AnInhibitorThatStaysInTheUsualBootEndsTheCampaign) {
  machine.refusals = 1'000'000;
  run_to_rest({"off"});
  machine.expect_clean_end();
  EXPECT_EQ(machine.boots, 0);
  EXPECT_THAT(machine.early_end(), HasSubstr("would not reboot: an inhibitor"));
}

TEST_F(RebootLogic, TrialsWaitForUpkeepOrSayThatItRuns) {
  machine.maintenance_polls = 3;
  at("trial", [&] { EXPECT_EQ(machine.maintenance_polls, 0); });
  run_to_rest({"off"});
  EXPECT_EQ(machine.trials_made, 2U);

  FakeMachine busy;
  busy.maintenance_polls = 1'000'000;
  busy.run(busy.plan({"off"}));
  busy.come_to_rest();
  EXPECT_THAT(busy.notices, Contains(HasSubstr("still running during the trials: man-db")));
}

TEST_F(RebootLogic, DataIsPreparedOnceBeforeTheFirstReboot) {
  machine.run(machine.plan({"off", "default"}));
  const std::string prepared = machine.staging->trusted_record().prepared.folder;
  EXPECT_TRUE(is_folder(prepared));
  machine.come_to_rest();
  EXPECT_THAT(machine.data_folders, ElementsAre(prepared));
  EXPECT_FALSE(fs::exists(prepared));
}

TEST_F(RebootLogic, AScratchFolderThatEachBootClearsAwayStillServes) {
  Plan plan = machine.plan({"off", "default"});
  plan.scratch = machine.paths.file("/tmp/mine");
  fs::create_directories(plan.scratch);
  machine.alter_boot = [&](State& /*state*/) { remove_tree(plan.scratch); };
  at("trial", [&] { EXPECT_TRUE(is_folder(plan.scratch)); });
  machine.run(plan);
  machine.come_to_rest();
  machine.expect_clean_end();
  EXPECT_EQ(machine.trials_made, 4U);
}

TEST_F(RebootLogic, PreparedDataThatWasSwappedIsNotUsed) {
  machine.run(machine.plan({"off"}));
  const fs::path prepared = machine.staging->trusted_record().prepared.folder;
  remove_tree(prepared);
  fs::create_directory(prepared);
  machine.come_to_rest();
  machine.expect_clean_end();
  EXPECT_EQ(machine.trials_made, 0U);
  EXPECT_THAT(machine.early_end(), HasSubstr("did not outlive the reboot"));
}

TEST(LastingFolder, LiesInTheScratchFolderOnlyWhereOthersCannotSwapIt) {
  const TempFolder root;
  if (filesystem_type(root.path()) == "tmpfs") GTEST_SKIP() << "/var/tmp is kept in memory here";
  const Staging staging({.root = root.path()});
  fs::create_directories(staging.folder());
  const auto parent_for = [&](const std::string& scratch, unsigned mode) {
    fs::create_directory(root / scratch);
    fs::permissions(root / scratch, fs::perms(mode));
    return make_lasting_folder(staging, root / scratch).parent_path();
  };
  EXPECT_EQ(parent_for("sticky", 01777), root / "sticky");
  EXPECT_EQ(parent_for("open", 0777), root / "var/lib/mitsuite");
  EXPECT_EQ(parent_for("tmp", 01777), root / "var/lib/mitsuite");
}

TEST_F(RebootLogic, AProgramThatSystemdCannotStartIsFoundBeforeAnyReboot) {
  at("check program", [] { throw InputError("systemd cannot start it"); });
  run_to_rest({"off"});
  expect_no_reboot("systemd cannot start it");
}

TEST_F(RebootLogic, AnInvalidEntryIsFoundBeforeAnyReboot) {
  at("check entry", [] { throw InputError("grub.cfg would not be valid"); });
  run_to_rest({"off"});
  expect_no_reboot("would not be valid");
}

TEST_F(RebootLogic, AMachineThatCannotEarnDefaultIsFoundBeforeAnyReboot) {
  machine.alter_boot = [](State& state) { state.vulnerabilities.clear(); };
  machine.boot();
  run_to_rest({"off", "default"});
  expect_no_reboot("a boot into 'default' would be like this one");
}

TEST_F(RebootLogic, AResultTakesACampaignAfterAKernelUpdate) {
  run_to_rest({"off"});
  machine.steps.clear();
  machine.usual_kernel = old_release;
  machine.boot();
  run_to_rest({"off"});
  EXPECT_THAT(machine.errors, IsEmpty());
  EXPECT_THAT(machine.steps, Contains("hand back"));
  machine.expect_clean_end();
}

TEST_F(RebootLogic, AFailedHandBackKeepsTheOnlyCopyAndResumeTriesAgain) {
  at("hand back", [] { throw Failure("No space left on device"); });
  run_to_rest({"off"});
  EXPECT_THAT(machine.errors, ElementsAre(AllOf(HasSubstr("only copy"), HasSubstr("resume r"),
                                                Not(HasSubstr("remove")))));
  machine.on_step = nullptr;
  machine.resume();
  machine.expect_clean_end();
  EXPECT_EQ(machine.early_end(), "");
}

TEST_F(RebootLogic, AbortSetsAsideWhatItCannotHandBack) {
  at("hand back", [] { throw Failure("No space left on device"); });
  run_to_rest({"off"});
  machine.abort();
  EXPECT_FALSE(machine.staging->has_campaign());
  EXPECT_EQ(ResultFolder(machine.outcome.result).load().visits.size(), 1U);
}

TEST_F(RebootLogic, AbortWhileRunPreparesEndsItWithNoReboot) {
  at("check program", [&] { machine.abort(); });
  run_to_rest({"off"});
  EXPECT_THAT(machine.errors, ElementsAre(HasSubstr("still setting the run up")));
  machine.expect_clean_end();
  EXPECT_EQ(machine.boots, 0);
}

class RebootDamage : public RebootLogic, public ::testing::WithParamInterface<const char*> {
 protected:
  void damage() {
    const std::string kind = GetParam();
    if (kind == "TornRecord") fs::resize_file(staged("record.json"), 40);
    if (kind == "EmptyRecord") fs::resize_file(staged("record.json"), 0);
    if (kind == "MissingRecord") fs::remove(staged("record.json"));
    if (kind == "TornPlan") fs::resize_file(staged("results/r/plan.json"), 40);
    if (kind == "WritablePlan") fs::permissions(staged("results/r/plan.json"), fs::perms(0666));
  }

  void expect_closed_with_first_visit_kept(const fs::path& kept) {
    EXPECT_FALSE(machine.in_campaign_boot());
    EXPECT_FALSE(machine.armed);
    EXPECT_FALSE(machine.unit_is_installed());
    EXPECT_FALSE(machine.staging->has_campaign());
    EXPECT_EQ(machine.trials_made, 2U);
    EXPECT_THAT(read_if_present(kept / "composite.xml"), HasSubstr("m: default"));
    for (const auto& folder : machine.data_folders) EXPECT_FALSE(fs::exists(folder));
  }
};

TEST_P(RebootDamage, TheUnitLeavesTheUnprotectedBootAndAbortClosesWhatIsLeft) {
  enter_second_boot();
  damage();
  machine.start_unit();
  machine.come_to_rest();
  EXPECT_FALSE(machine.in_campaign_boot());
  EXPECT_THAT(machine.errors, ::testing::Each(Not(HasSubstr("remove"))));
  if (machine.staging->has_campaign()) machine.abort();
  expect_closed_with_first_visit_kept(machine.outcome.result);
}

TEST_P(RebootDamage, AbortWorksInTheUnprotectedBoot) {
  enter_second_boot();
  damage();
  EXPECT_EQ(machine.staging->campaign_name(), "r");
  machine.abort();
  machine.come_to_rest();
  if (machine.staging->has_campaign()) machine.abort();
  expect_closed_with_first_visit_kept(machine.outcome.result);
}

INSTANTIATE_TEST_SUITE_P(Files, RebootDamage,
                         ::testing::Values("TornRecord", "EmptyRecord", "MissingRecord", "TornPlan",
                                           "WritablePlan"),
                         [](const auto& kind) { return kind.param; });

TEST_F(RebootLogic, AbortEndsACampaignOfRelease010InWordsThatItsProgramReads) {
  enter_second_boot();
  const Json released = {{"name", "r"},
                         {"destination", machine.destination.string()},
                         {"owner.uid", ::geteuid()},
                         {"owner.gid", ::getegid()},
                         {"loader", "systemd-boot"},
                         {"search_path", "/usr/bin"},
                         {"original", {{"kernel", usual_release}, {"command_line", "ro"}}},
                         {"boots", 2},
                         {"most_boots", 6},
                         {"deadline", 2'000'000},
                         {"armed_for", "1 off"},
                         {"token", boot_token(machine.state())},
                         {"attempts", 1},
                         {"ending", false},
                         {"trouble", ""}};
  write_file(staged("record.json"), released.dump());
  machine.abort();

  Json expected = released;
  expected.update({{"ending", true}, {"trouble", "it was aborted"}});
  const Json written = Json::parse(read_if_present(staged("record.json")));
  for (const auto& field : expected.items()) EXPECT_EQ(written.at(field.key()), field.value());
  machine.come_to_rest();
  machine.expect_clean_end();
}

TEST(KernelUpdateDuringACampaign, FindsTheUsualCommandLineAndAnEntryThatCopiedOursIsNamed) {
  FakeMachine machine;
  const fs::path entry = machine.paths.file("/boot/loader/entries/new.conf");
  machine.on_step = [&](const std::string& step) {
    if (step != "trial") return;
    EXPECT_EQ(read_if_present(machine.paths.file("/etc/kernel/cmdline")),
              machine.usual_command_line);
    fs::create_directories(entry.parent_path());
    write_file(entry, "options " + machine.state().command_line.value_or(""));
  };
  machine.run(machine.plan({"off"}));
  machine.come_to_rest();
  EXPECT_THAT(machine.early_end(),
              AllOf(HasSubstr("MAY BE UNPROTECTED"), HasSubstr(entry.string())));
  EXPECT_THAT(folder_entries(machine.paths.file("/etc/kernel")), IsEmpty());
}

}  // namespace
}  // namespace mitsuite
