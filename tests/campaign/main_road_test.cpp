#include "store/result_folder.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class MainRoad : public Program {};

TEST_F(MainRoad, ALoneVisitGoesRoundItsJobsAndIdleServersArePaused) {
  // Each load notes the states of the two servers, of which its own is one.
  folder.write("bin/redis-benchmark",
               "#!/bin/sh\necho states $(ps -o state= -p $(pgrep -d, -x redis-server -u $(id -u)) "
               "| grep -c T) >&2\n"
               "exec /usr/bin/redis-benchmark \"$@\"\n");
  environment["PATH"] = (folder / "bin").string() + ":" + search_path();
  const Output output = mitsuite({"run", "redis", "--quick", "--trials", "3"});
  ASSERT_EQ(output.exit_status, 0) << output.err;
  Words order;
  for (const auto line : lines(output.err)) {
    if (const auto job = after(line, "Redis "); job && contains(line, ", trial "))
      order.emplace_back(job->substr(0, 3));
  }
  EXPECT_THAT(order, ElementsAre("GET", "SET", "GET", "SET", "GET", "SET"));
  const Output paused = run_program({{"grep", "-rlx", "states 1", result_path("redis") / "logs"}});
  EXPECT_EQ(lines(trim(paused.out)).size(), 4U) << "all but the first and the last trial";
  EXPECT_EQ(ResultFolder(result_path("redis")).load().visits.size(), 1U);
  expect_nothing_left();
}

TEST_F(MainRoad, ADryRunPlansRebootsOnAnyMachine) {
  become_ordinary_user();
  const Json plan =
      json({"run", "server-suite", "--via", "reboot", "--budget", "60m", "--dry-run"});
  EXPECT_GE(plan["rounds"], 6);
  EXPECT_EQ(plan["boots"], 2 * plan["rounds"].get<int>() + 1);
  EXPECT_EQ(plan["estimated_seconds"], 3600);
  EXPECT_THAT(plan["risks"].dump(), HasSubstr("will reboot up to"));
  EXPECT_THAT(plan["obstacles"].dump(), HasSubstr("the reboot route"));
}

TEST_F(MainRoad, ABudgetThatCannotGiveAnIntervalMeasuresNothing) {
  const Output refusal = mitsuite(
      {"run", "syscall", "--via", "runtime", "--configs", "default,current", "--budget", "1"});
  EXPECT_EQ(refusal.exit_status, 2);
  EXPECT_THAT(refusal.err, HasSubstr("cannot give an interval"));
  EXPECT_FALSE(fs::exists(result_path("syscall")));
}

TEST_F(MainRoad, ACommandThatHangsDoesNotOutlastTheBudget) {
  const Output output = mitsuite({"run", "--via", "runtime", "--configs", "default,current",
                                  "--budget", "6", "--rounds", "6", "--trials", "1", "--quick",
                                  "--name", "r", "--teardown", "echo >>torn-down", "--command",
                                  "echo >>runs; [ $(wc -l <runs) -lt 4 ] || sleep 3600"});
  EXPECT_EQ(output.exit_status, 1);
  EXPECT_THAT(output.err,
              AllOf(HasSubstr("all that the budget had for it"),
                    ContainsRegex("There is no interval: .* only one round.* try --budget")));
  EXPECT_FALSE(ResultFolder(result_path("r")).has_open_campaign());
  EXPECT_GE(fs::file_size(folder / "torn-down"), 4U);
  const Json report = json({"compare", "r"});
  EXPECT_THAT(report["findings"].dump(), HasSubstr("incomplete-round")) << "round 2 has one side";
  expect_nothing_left();
}

TEST_F(MainRoad, ASlowMachineGetsLessWorkInATrial) {
  folder.write("bin/redis-benchmark",
               "#!/bin/sh\ncase \"$*\" in *60000*) sleep 2.1;; esac\nexec /usr/bin/redis-benchmark "
               "\"$@\"\n");
  environment["PATH"] = (folder / "bin").string() + ":" + search_path();
  const Output output = mitsuite(
      {"run", "redis", "--via", "runtime", "--configs", "default,current", "--budget", "12"});
  EXPECT_THAT(output.err, HasSubstr("a trial of redis does less work"));
  const Result result = ResultFolder(result_path("redis")).load();
  ASSERT_FALSE(result.tests.empty()) << output.err;
  for (const auto& test : result.tests) {
    EXPECT_EQ(test.options.at("requests"), "6000");
    EXPECT_THAT(test.arguments, HasSubstr("requests=6000 "));
  }
}

TEST_F(MainRoad, OneSideAloneEndsWithTheCommandForARealNumber) {
  const Output output = mitsuite({"run", "syscall", "--only", "null", "--quick"});
  EXPECT_THAT(output.err, ContainsRegex("sudo .*mitsuite run syscall --only null --name "
                                        "syscall-real --via reboot --budget [0-9]+m"));
  EXPECT_THAT(output.err, Not(HasSubstr("GRUB")));
  EXPECT_THAT(json({"doctor"})["advice"],
              ContainsRegex("run server-suite --via (reboot|guest) --budget"));
}

}  // namespace
}  // namespace mitsuite
