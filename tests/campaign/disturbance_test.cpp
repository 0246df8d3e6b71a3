#include <csignal>

#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class Disturbance : public Program {
 protected:
  // A trial that lasts until the test lets it end.
  std::unique_ptr<Process> start_held_trial() {
    auto run = start({"run", "--quick", "--trials", "1", "--name", "r", "--command",
                      "echo $$ >pid.new; mv pid.new pid; until [ -e go ]; do sleep 0.02; done"});
    EXPECT_TRUE(eventually([&] { return fs::exists(folder / "pid"); }));
    return run;
  }

  static void suspend_for(const std::vector<pid_t>& processes, double seconds) {
    for (const pid_t pid : processes) ::kill(pid, SIGSTOP);
    for (const Deadline end(seconds); !end.passed();) wait_for_activity({}, end.left());
    for (const pid_t pid : processes) ::kill(pid, SIGCONT);
  }

  void expect_failed_trial(Process& run, const std::string& reason) {
    folder.write("go", "");
    EXPECT_EQ(wait_for(run), 1);
    const Json row = json({"show", "r"})["rows"][0];
    EXPECT_TRUE(row["score"].is_null());
    EXPECT_THAT(row["error"], HasSubstr(reason));
  }
};

TEST_F(Disturbance, ATrialDuringWhichMitsuiteWasSuspendedFails) {
  const auto run = start_held_trial();
  suspend_for({run->pid()}, 0.2);
  expect_failed_trial(*run, "mitsuite was suspended during the trial");
}

TEST_F(Disturbance, ATrialWhoseCommandWasSuspendedFails) {
  const auto run = start_held_trial();
  suspend_for({std::stoi(read_if_present(folder / "pid"))}, 0.2);
  expect_failed_trial(*run, "was suspended by a signal during the trial");
}

TEST_F(Disturbance, FrozenPostgresBackendsGiveNoScore) {
  const auto run = start({"run", "pgbench", "--only", "read-only", "--quick", "--trials", "1",
                          "--duration", "4", "--layout", "whole-machine", "--name", "r"});
  const auto backends = [&] { return workers("postgres: bench postgres"); };
  ASSERT_TRUE(
      eventually([&] { return !workers("--builtin").empty() && backends().size() == 4; }, 120));
  suspend_for(backends(), 2);
  expect_failed_trial(*run, "postgres was suspended by a signal during the trial");
}

}  // namespace
}  // namespace mitsuite
