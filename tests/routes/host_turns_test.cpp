#include <csignal>

#include "host/process_table.h"
#include "store/result_folder.h"
#include "tests/support/testing.h"

// Two sides on this machine, with real programs. Nothing is switched between them.
namespace mitsuite {
namespace {

// Keeps a processor busy for a few turns.
constexpr const char* spin = "i=0; while [ $i -lt 100000 ]; do i=$((i + 1)); done";

class HostTurns : public Program {
 protected:
  static Words two_sides(const Words& more) {
    Words arguments = {"run",     "--via",  "runtime", "--configs", "default,current",
                       "--quick", "--name", "r",       "--seed",    "0"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
  }

  void SetUp() override {
    if (json({"status"})["configuration"] != "default") {
      GTEST_SKIP() << "this machine does not run with its default protections";
    }
  }

  Result result() const { return ResultFolder(result_path("r")).load(); }

  // For each test, whether its first trial was cut into turns.
  std::map<std::string, bool> took_turns() const {
    std::map<std::string, bool> found;
    for (const auto& test : result().tests) {
      if (!test.primary) continue;
      found[test.name] = test.samples.at(0).trials.at(0).counters.contains(turn_count);
    }
    return found;
  }

  std::string noted() const { return replace_all(read_if_present(folder / "notes"), "\n", " "); }

  bool has_stopped_worker() const {
    return std::ranges::any_of(workers(), [](pid_t pid) {
      const auto process = find_process(pid);
      return process && process->state == ProcessState::stopped;
    });
  }

  // Waits until one side's load generator runs while the other side is paused.
  std::unique_ptr<Process> start_in_turns() {
    auto run = start(two_sides(
        {"hackbench", "--only", "processes", "--rounds", "2", "--set", "hackbench.loops=2000"}));
    EXPECT_TRUE(eventually([&] { return has_stopped_worker(); })) << background_output();
    return run;
  }
};

TEST_F(HostTurns, JobsTakeTurnsOnlyWherePausingIsSound) {
  const Output output = mitsuite(two_sides({"pgbench", "redis", "compilebench", "gimp", "--rounds",
                                            "1", "--set", "compilebench.phase=create"}));
  ASSERT_TRUE(output.succeeded()) << output.err;
  const std::map<std::string, bool> expected = {{"PostgreSQL read-only (quick)", true},
                                                {"PostgreSQL read-write (quick)", false},
                                                {"Redis GET (quick)", true},
                                                {"Redis SET (quick)", true},
                                                {"GIMP resize (quick)", true},
                                                {"Compile Bench initial create (quick)", false}};
  EXPECT_EQ(took_turns(), expected);
  EXPECT_THAT(output.err, HasSubstr("the sides alternate whole trials"));
  expect_valid_result_xml(result_path("r") / "composite.xml");
  expect_nothing_left();
}

TEST_F(HostTurns, ALatencyComesFromATrialThatWasNotPaused) {
  folder.write("bin/redis-benchmark", redis_benchmark_that_slows);
  environment["PATH"] = folder / "bin";
  const Json rows = json(two_sides({"redis", "--only", "SET", "--rounds", "1"}))["rows"];
  EXPECT_EQ(rows[1]["unit"], "ms");
  EXPECT_EQ(rows[1]["score"], 1);
  EXPECT_TRUE(took_turns().at("Redis SET (quick)"));
}

TEST_F(HostTurns, AUsersCommandIsAliveOnOneSideAtATimeAndKnowsItsSide) {
  const Output output = mitsuite(
      two_sides({"--rounds", "2", "--setup", "echo +$MITSUITE_CONFIGURATION >>notes", "--command",
                 "true", "--teardown", "echo -$MITSUITE_CONFIGURATION >>notes"}));
  EXPECT_EQ(noted(), "+default -default +current -current +current -current +default -default");
  EXPECT_THAT(output.err, HasSubstr("two copies might collide"));
  EXPECT_THAT(output.err, HasSubstr("So far, after round 1"));
  EXPECT_THAT(output.out, HasSubstr("for starting a shell"));
}

// The workloads in cases/running follow a clock, so their costs are the same on any processor.
class KnownCost : public HostTurns {
 protected:
  KnownCost() {
    fs::copy(SOURCE_DIR "/tests/cases/running", folder.path());
    environment["PATH"] = "/usr/bin:/bin";  // A version manager's Python is slow to start.
  }

  Output run_in_turns(const Words& workload) const {
    fs::remove_all(result_path("r"));
    Words arguments = two_sides({"--rounds", "1", "--turn", "20ms"});
    arguments.insert(arguments.end(), workload.begin(), workload.end());
    return mitsuite(arguments);
  }
  Json first_row() const { return json({"compare", "r"})["rows"].at(0); }
};

TEST_F(KnownCost, AloneRealTurnsRecoverAPlantedCost) {
  // Noise can keep unpaused trials from bearing out honest turns, but not every time.
  for (int attempt = 0; attempt < 5; ++attempt) {
    ASSERT_TRUE(run_in_turns({"--command", "./planted-work.py"}).succeeded());
    if (took_turns().begin()->second) break;
  }
  ASSERT_TRUE(took_turns().begin()->second);
  EXPECT_EQ(result().visits.at(0).turn_seconds, 0.02);
  EXPECT_NEAR(first_row()["cost_percent"], 20, 4);
}

TEST_F(KnownCost, AloneSlowAWaitThatTurnsWouldHideIsMeasuredInWholeTrials) {
  for (const auto& [script, cost] :
       {std::pair("./short-wait.py", 14.9), std::pair("./wait-beside-helper.py", 20.0)}) {
    EXPECT_THAT(run_in_turns({"--command", script}).err, HasSubstr("whole trials alternate"));
    EXPECT_FALSE(took_turns().begin()->second) << script;
    EXPECT_NEAR(first_row()["cost_percent"], cost, 3) << script;
  }
}

TEST_F(KnownCost, ALoadWithAWarmUpStepGetsNoRateThatItsServerCannotGive) {
  EXPECT_TRUE(run_in_turns({"two-step-load.toml"}).succeeded());
  EXPECT_LT(first_row()["baseline_score"], 1000);
  EXPECT_LT(first_row()["score"], 800);
}

TEST_F(KnownCost, ASlowServerWhoseConnectionsHangIsABrokenRun) {
  EXPECT_EQ(mitsuite(two_sides({"stall.toml", "--rounds", "1", "--duration", "5"})).exit_status, 1);
  std::map<std::string, Json> errors;
  const Json rows = json({"show", "r"})["rows"];
  for (const auto& row : rows) {
    if (row["test"] == "stall") errors[row["configuration"]] = row["error"];
  }
  EXPECT_TRUE(errors.at("default").is_null());
  EXPECT_THAT(errors.at("current").dump(), HasSubstr("the server stalled"));
}

TEST_F(HostTurns, ATrialThatFailsInTurnsIsRecordedThoughTheTurnsAreGivenUp) {
  // Three unpaused runs of each side come first.
  const Output output = mitsuite(
      two_sides({"--rounds", "2", "--turn", "5ms", "--command",
                 "echo >>$MITSUITE_CONFIGURATION; sleep 0.1; [ $MITSUITE_CONFIGURATION$(wc -l "
                 "<$MITSUITE_CONFIGURATION) != current4 ]"}));
  EXPECT_EQ(output.exit_status, 1);
  EXPECT_THAT(output.err, AllOf(HasSubstr("it failed in turns"), HasSubstr("1 trial failed")));
}

TEST_F(HostTurns, AFirstTrialThatFailsCostsOnlyItself) {
  const Output output = mitsuite(
      two_sides({"--rounds", "1", "--trials", "3", "--turn", "5ms", "--parser", "wrk", "--command",
                 "[ -e ran ] || { touch ran; exit 7; }; sleep 0.1; echo '100 requests in 0.1s'; "
                 "echo 'Requests/sec: 1000.00'"}));
  EXPECT_THAT(output.err, AllOf(HasSubstr("status 7"), HasSubstr("1 trial failed")));
  const Json rows = json({"show", "r"})["rows"];
  EXPECT_EQ(rows[0]["trials"].size() + rows[1]["trials"].size(), 5U);
}

TEST_F(HostTurns, ACommandThatSleepsIsNotScoredInTurns) {
  const Output output =
      mitsuite(two_sides({"--rounds", "2", "--turn", "10ms", "--command", "sleep 0.3"}));
  // Another test's writing can pass for this one's wait for a disk.
  EXPECT_THAT(output.err, ContainsRegex("better in turns than unpaused|waits for a disk"));
  const Result stored = result();
  for (const auto& sample : stored.tests.at(0).samples) {
    ASSERT_EQ(sample.trials.size(), 1U);
    EXPECT_FALSE(sample.trials[0].counters.contains(turn_count));
  }
}

TEST_F(HostTurns, ACommandThatTimesItselfIsNeverPausedInATrial) {
  json(two_sides({"--rounds", "1", "--turn", "5ms", "--command", std::string(spin) + "; echo 7",
                  "--metric", "[0-9]+"}));
  EXPECT_FALSE(took_turns().begin()->second);
}

TEST_F(HostTurns, OffMeasuresOneSideAfterTheOther) {
  json(two_sides({"syscall", "--only", "null", "--duration", "0.02", "--turn", "off"}));
  EXPECT_FALSE(took_turns().begin()->second);
  EXPECT_EQ(result().visits.at(0).turn_seconds, 0);
}

TEST_F(HostTurns, AnInterruptLeavesNothingStoppedAndResumeFinishes) {
  const auto run = start_in_turns();
  ::kill(run->pid(), SIGINT);
  EXPECT_EQ(wait_for(*run), 130);
  expect_nothing_left();
  EXPECT_EQ(json({"resume", "r"})["rows"][0]["basis"], "rounds");
}

TEST_F(HostTurns, AKillLeavesNothingStoppedEvenBeforeTheNextStart) {
  const auto run = start_in_turns();
  ::kill(run->pid(), SIGKILL);
  wait_for(*run);
  EXPECT_TRUE(eventually([&] { return workers().empty(); }));
  EXPECT_EQ(json({"resume", "r"})["rows"][0]["basis"], "rounds");
  expect_nothing_left();
}

// Where other work fills every processor, both sides have equally busy surroundings.
TEST_F(HostTurns, AloneABusyNeighbourOfOneSideIsWarnedOf) {
  // It is busy whenever the file exists, and belongs to this test and not to mitsuite.
  const Process neighbour({.argv = {"sh", "-c", "while :; do [ -e busy ] || sleep 0.02; done"},
                           .folder = folder.path()},
                          {}, STDERR_FILENO, STDERR_FILENO);
  const Json comparison = json(
      two_sides({"--rounds", "2", "--setup", "[ $MITSUITE_CONFIGURATION = default ] || touch busy",
                 "--command", "sleep 1", "--teardown", "rm -f busy"}));
  EXPECT_THAT(comparison["warnings"].dump(), HasSubstr("the sides' surroundings differed"));
}

TEST_F(HostTurns, AWrongTurnIsRefused) {
  for (const char* turn : {"0", "-5ms", "fast", "1h", "50 cats", ""}) {
    const Output output = mitsuite(two_sides({"syscall", "--dry-run", "--turn", turn}));
    EXPECT_EQ(output.exit_status, 2) << turn;
    EXPECT_THAT(output.err, HasSubstr("--turn")) << turn;
  }
  EXPECT_THAT(mitsuite({"run", "syscall", "--turn", "50ms"}).err,
              HasSubstr("--turn needs sides that are alive together"));
  EXPECT_EQ(json(two_sides({"syscall", "--dry-run", "--turn", "0.25"}))["turn_seconds"], 0.25);
  EXPECT_EQ(json(two_sides({"--command", "true", "--dry-run"}))["turn_seconds"], 0);
}

}  // namespace
}  // namespace mitsuite
