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
