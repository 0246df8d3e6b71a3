#include "host/process_table.h"
#include "tests/support/testing.h"

// However a run goes wrong, it ends, says why, and leaves a way on.
namespace mitsuite {
namespace {

using Deadlines = Program;

TEST_F(Deadlines, PreparingObeysTheTimeout) {
  folder.write("bin/initdb", "#!/bin/sh\nexec sleep 600\n");
  environment["PATH"] = folder / "bin";
  const Output output = mitsuite({"run", "pgbench", "--quick", "--timeout", "1"});
  EXPECT_EQ(output.exit_status, 1);
  EXPECT_THAT(output.err,
              HasSubstr("could not be prepared: initdb did not finish within the deadline of 1 s"));
  expect_nothing_left();
}

TEST_F(Deadlines, ASetupObeysTheTimeoutAndIsUndone) {
  const Output output = mitsuite({"run", "--quick", "--timeout", "1", "--command", "true",
                                  "--setup", "sleep 600", "--teardown", "touch undone"});
  EXPECT_THAT(output.err, HasSubstr("did not finish within the deadline of 1 s"));
  EXPECT_TRUE(fs::exists(folder / "undone"));
}

TEST_F(Deadlines, SlowAServerThatNeverGetsReadyFailsByItselfWithTheClientsLastError) {
  folder.write("bin/mariadb", "#!/bin/sh\necho 'ERROR 2026: SSL is required' >&2; exit 1\n");
  environment["PATH"] = folder / "bin";
  const Output output = mitsuite({"run", "mysql-cloud", "--quick"});
  EXPECT_EQ(output.exit_status, 1);
  EXPECT_THAT(output.err, AllOf(HasSubstr("did not answer a query within the deadline"),
                                HasSubstr("ERROR 2026: SSL is required")));
  expect_nothing_left();
}

class Teardown : public Program {
 protected:
  // Starts a run, and kills it within its second trial. `all` kills the visit's process too.
  void kill_during_a_trial(const std::string& teardown, bool all, const Words& more = {}) {
    Words arguments = {"run",        "--quick",
                       "--setup",    "echo up >>order",
                       "--teardown", teardown,
                       "--command",  "echo $PPID >>visit; [ $(wc -l <visit) != 2 ] || sleep 600"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    const auto run = start(arguments);
    const auto visit_ids = [&] { return split_list(read_if_present(folder / "visit"), "\n"); };
    ASSERT_TRUE(eventually([&] { return visit_ids().size() == 2; }));
    const pid_t visit = std::stoi(visit_ids().back());
    if (all) {
      ::kill(run->pid(), SIGSTOP);  // So that it cannot react to the loss.
      ::kill(visit, SIGKILL);
    }
    ::kill(run->pid(), SIGKILL);
    wait_for(*run);
    ASSERT_TRUE(eventually([&] {
      return find_process(visit).value_or(ProcessEntry{.state = ProcessState::zombie}).state ==
             ProcessState::zombie;
    }));
  }
  std::string order() const { return replace_all(read_if_present(folder / "order"), "\n", " "); }
};

TEST_F(Teardown, RunsOnceWhenMitsuiteIsKilled) {
  kill_during_a_trial("echo down >>order", false);
  EXPECT_EQ(order(), "up down");
  EXPECT_EQ(mitsuite({"abort", "command"}).exit_status, 0);
  EXPECT_EQ(order(), "up down");
}

TEST_F(Teardown, IsWaitedForByAnAbortThatComesAtOnce) {
  const auto run = start({"run", "--quick", "--command", "touch started; sleep 600", "--teardown",
                          "echo begun >>order; sleep 7; echo done >>order"});
  ASSERT_TRUE(eventually([&] { return fs::exists(folder / "started"); }));
  ::kill(run->pid(), SIGKILL);
  wait_for(*run);
  EXPECT_EQ(mitsuite({"abort", "command"}).exit_status, 0);
  EXPECT_EQ(order(), "begun done");
}

TEST_F(Teardown, OutlastsOneInterruptButNotTwo) {
  const auto run =
      start({"run", "--quick", "--command", "true", "--teardown",
             "touch begun; until [ -e go ]; do sleep 0.05; done; touch went; sleep 600"});
  ASSERT_TRUE(eventually([&] { return fs::exists(folder / "begun"); }));
  ::kill(run->pid(), SIGINT);
  folder.write("go", "");
  ASSERT_TRUE(eventually([&] { return fs::exists(folder / "went"); }));
  ASSERT_TRUE(eventually([&] {
    ::kill(run->pid(), SIGINT);
    return run->ended();
  }));
  EXPECT_THAT(background_output(), HasSubstr("cut short"));
}

TEST_F(Teardown, IsRunByAbortIfNothingWasLeftToRunIt) {
  kill_during_a_trial("echo down >>order", true);
  EXPECT_THAT(mitsuite({"abort", "command"}).err, HasSubstr("Ran the --teardown"));
  EXPECT_EQ(order(), "up down");
  expect_nothing_left();
}

TEST_F(Teardown, IsRunByResumeBeforeTheNextSetup) {
  kill_during_a_trial("echo down >>order", true);
  EXPECT_EQ(mitsuite({"resume", "command"}).exit_status, 0);
  EXPECT_EQ(order(), "up down up down");
}

TEST_F(Teardown, AbortSaysIfItCouldNotRunIt) {
  kill_during_a_trial("./gone", true);
  const Output output = mitsuite({"abort", "command"});
  EXPECT_EQ(output.exit_status, 0);
  EXPECT_THAT(output.err,
              AllOf(HasSubstr("Could not run the --teardown"), HasSubstr("The line was: ./gone")));
}

TEST_F(Teardown, IsNotRunWithAVariableThatWasLost) {
  environment["WORK"] = "place";
  kill_during_a_trial("echo down in $WORK >>order", true, {"--env", "WORK"});
  environment.erase("WORK");
  fs::remove(result_path("command") / "plan.json");
  EXPECT_THAT(mitsuite({"resume", "command"}).err, HasSubstr("set that variable"));
  EXPECT_THAT(mitsuite({"abort", "command"}).err,
              AllOf(HasSubstr("Could not run the --teardown"), HasSubstr("--env WORK was lost")));
  EXPECT_EQ(order(), "up");
  EXPECT_EQ(json({"show", "command"})["rows"][0]["trials"].size(), 1U);
}

TEST_F(Teardown, RunsWhenATrialCannotBeRecorded) {
  // The trial takes the place of the folder that its log is to go in.
  const Output output = mitsuite({"run", "--quick", "--teardown", "touch undone", "--command",
                                  "echo text; touch home/results/command/logs"});
  EXPECT_EQ(output.exit_status, 1);
  EXPECT_THAT(output.err, HasSubstr("mitsuite resume command"));
  EXPECT_TRUE(fs::exists(folder / "undone"));
}

using Upgrade = Program;

TEST_F(Upgrade, ReplacingTheProgramDoesNotStopItsCampaign) {
  fs::copy_file(program, folder / "mitsuite");
  program = folder / "mitsuite";
  const Json row = json({"run", "--via", "runtime", "--configs", "current", "--quick", "--command",
                         "rm mitsuite; touch mitsuite"})["rows"][0];
  EXPECT_EQ(row["visits"], 4);
}

using LostVisit = Program;

TEST_F(LostVisit, SlowAGuestThatDiesWhileAJobStopsFailsNoJob) {
  REQUIRE_ROOT();
  // The guard keeps the panic to a guest of ours. Only the first job leaves the file.
  const std::string panic =
      "[ ! -e first ] || { grep -q console=ttyS0.quiet.panic=-1.no_timer_check /proc/cmdline && "
      "echo c >/proc/sysrq-trigger; }";
  const Output output =
      mitsuite({"run", "--via", "guest", "--accel", "tcg", "--quick", "--rounds", "1", "--configs",
                "off", "--command", "touch first", "--command", "true", "--teardown", panic});
  EXPECT_EQ(output.exit_status, 0) << output.err;
  EXPECT_THAT(output.err,
              AllOf(HasSubstr("while it was being stopped"), HasSubstr("Kernel panic")));
  const Json rows = json({"show", "command"})["rows"];
  ASSERT_EQ(rows.size(), 2U);
  for (const auto& row : rows)
    EXPECT_TRUE(row["score"].is_number() && row["error"].is_null()) << row;
  expect_nothing_left();
}

// A campaign of four trials that was killed in its third, with one file then damaged.
class DamagedCampaign : public Program, public ::testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    environment["PASSWORD"] = "correct horse";
    const auto run =
        start({"run", "--via", "runtime", "--configs", "current", "--rounds", "4", "--quick",
               "--metric", "[0-9]+", "--higher", "--env", "PASSWORD", "--command",
               "echo >>n; [ -n \"$PASSWORD\" ] && n=$(wc -l <n) && { [ $n != 3 ] || sleep 600; } "
               "&& echo $n"});
    ASSERT_TRUE(
        eventually([&] { return fs::exists(folder / "n") && fs::file_size(folder / "n") == 3; }));
    ::kill(run->pid(), SIGKILL);
    wait_for(*run);
    if (file.filename() == "journal.jsonl") {
      write_file(file, "\n" + read_if_present(file) + "\n\n{\"trial\":\n");
    } else {
      fs::resize_file(file, fs::file_size(file) / 2);
    }
    damaged = read_if_present(file);
  }
  Json trials() const { return json({"show", "command"})["rows"][0]["trials"]; }
  std::string kept() const { return read_if_present(file.string() + ".damaged"); }

  fs::path file = result_path("command") / GetParam();
  std::string damaged;
};

TEST_P(DamagedCampaign, IsShownWithAWarningAndResumes) {
  EXPECT_EQ(trials(), Json({1, 2}));
  EXPECT_THAT(mitsuite({"show", "command"}).text(),
              AllOf(HasSubstr("damaged"), HasSubstr(GetParam())));
  const Output output = mitsuite({"resume", "command"});
  EXPECT_EQ(output.exit_status, 0) << output.err;
  EXPECT_EQ(trials(), Json({1, 2, 4, 5}));
  EXPECT_THAT(kept(), HasSubstr(damaged));
}

TEST_P(DamagedCampaign, IsAbortedWithItsTrials) {
  environment.erase("PASSWORD");
  const Output output = mitsuite({"abort", "command"});
  EXPECT_EQ(output.exit_status, 0) << output.err;
  EXPECT_EQ(trials(), Json({1, 2}));
  EXPECT_EQ(kept(), damaged);
  expect_nothing_left();
}

INSTANTIATE_TEST_SUITE_P(Each, DamagedCampaign,
                         ::testing::Values("journal.jsonl", "plan.json", "composite.xml"),
                         [](const auto& file) { return fs::path(file.param).stem().string(); });

}  // namespace
}  // namespace mitsuite
