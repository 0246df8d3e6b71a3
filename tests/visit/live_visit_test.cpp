#include "host/process_table.h"
#include "routes/host_visit.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// Live visits on this machine, stepped by hand.
class LiveVisits : public Program {
 protected:
  std::unique_ptr<LiveVisit> open(const std::string& name, VisitRequest request = {}) {
    request.visit.id = name;
    request.visit.configuration = name;
    request.configuration.name = name;
    request.data_folder = scratch;
    request.scratch = scratch;
    request.uid = ::geteuid();
    request.gid = ::getegid();
    const auto keep_trials = [this](const Event& event) {
      if (const auto* trial = std::get_if<Trial>(&event)) trials[trial->visit] = *trial;
    };
    auto visit = open_host_visit(request, ledger, keep_trials, {.program = program});
    visit->wait();
    return visit;
  }

  PrepareTrial trial_of(const Service& lines) const {
    return {.job = {.name = "job", .runner = "command", .folder = folder.path(), .service = lines},
            .number = 1,
            .warm_up = false};
  }

  static void run_trial(LiveVisit& visit, const PrepareTrial& trial) {
    visit.send(trial);
    visit.wait();
    visit.send(RunTrial{});
    visit.wait();
  }

  Ledger ledger{folder / "ledgers"};
  std::map<std::string, Trial> trials;  // The last of each visit.
};

TEST_F(LiveVisits, TwoRunAtOnceAndEachHasItsOwnFolder) {
  // Neither trial can end before the other has begun.
  const PrepareTrial meeting =
      trial_of({.load = "echo $TMPDIR >>seen; until [ $(wc -l <seen) = 2 ]; do sleep 0.01; done"});
  const auto first = open("first");
  const auto second = open("second");
  for (LiveVisit* visit : {first.get(), second.get()}) {
    visit->send(meeting);
    visit->wait();
    visit->send(RunTrial{});
  }
  first->wait();
  second->wait();
  EXPECT_EQ(trials.at("first").error + trials.at("second").error, "");
  const Words folders = split_list(read_if_present(folder / "seen"), "\n");
  EXPECT_NE(folders.at(0), folders.at(1));
}

TEST_F(LiveVisits, EndingOneLeavesTheOthersDaemonAlone) {
  const PrepareTrial with_daemon = trial_of({.setup = "cd $TMPDIR; setsid sleep 600 & echo $! >pid",
                                             .load = "kill -0 $(cat $TMPDIR/pid)"});
  auto first = open("first");
  auto second = open("second");
  run_trial(*first, with_daemon);
  run_trial(*second, with_daemon);
  ASSERT_TRUE(eventually([&] { return workers("sleep 600").size() == 2; }));

  first.reset();
  EXPECT_EQ(workers("sleep 600").size(), 1U);
  run_trial(*second, with_daemon);
  EXPECT_EQ(trials.at("second").error, "");
  second.reset();
  expect_nothing_left();
}

TEST_F(LiveVisits, APauseReachesDaemonsAndDoesNotCountTowardsTheDeadline) {
  constexpr double deadline_seconds = 2;
  const auto visit = open("paused", {.timeout_seconds = deadline_seconds, .takes_turns = true});
  visit->send(trial_of({.setup = "cd $TMPDIR; setsid sleep 600 &",
                        .load = "touch begun; until [ -e go ]; do sleep 0.01; done"}));
  visit->wait();
  visit->send(RunTrial{.sides_sharing_the_clock = 2});
  ASSERT_TRUE(eventually([&] { return fs::exists(folder / "begun"); }));
  ASSERT_TRUE(eventually([&] { return workers("sleep 600").size() == 1; }));
  visit->pause();
  const pid_t daemon = workers("sleep 600").at(0);
  EXPECT_TRUE(eventually([&] {
    return find_process(daemon).value_or(ProcessEntry()).state == ProcessState::stopped;
  }));
  for (const Deadline end(deadline_seconds + 1); !end.passed();) wait_for_activity({}, end.left());
  folder.write("go", "");
  visit->resume();
  visit->wait();
  EXPECT_EQ(trials.at("paused").error, "");
}

TEST_F(LiveVisits, TheClockCheckFindsAClockThatRunsOn) {
  // The host's own clock stands in for that of a guest which is unfit for turns.
  EXPECT_FALSE(open("host", {.takes_turns = true})->clock_stops_while_paused());
}

TEST_F(LiveVisits, APerProcessProtectionReachesOneVisitAndNotUs) {
  const auto our_flags = [] { return read_if_present("/proc/self/status"); };
  if (!contains(our_flags(), "thread vulnerable")) {
    GTEST_SKIP() << "this machine has no per-process SSBD";
  }
  const auto protected_side = open("on", {.process_settings = {"ssbd=on"}});
  const auto plain_side = open("plain");
  const PrepareTrial show_flag = trial_of({.load = "grep Store_Bypass /proc/self/status"});
  run_trial(*protected_side, show_flag);
  run_trial(*plain_side, show_flag);
  EXPECT_THAT(trials.at("on").log, HasSubstr("thread mitigated"));
  EXPECT_THAT(trials.at("plain").log, HasSubstr("thread vulnerable"));
  EXPECT_THAT(our_flags(), HasSubstr("thread vulnerable"));
}

TEST_F(LiveVisits, AnotherKernelThanThePlannedOneIsRefused) {
  EXPECT_THAT(complaint<Failure>([&] { open("old", {.configuration = {.release = "2.6.32"}}); }),
              AllOf(HasSubstr("no trial is stored as 'old'"), HasSubstr("and not 2.6.32")));
}

TEST_F(LiveVisits, AKilledOneIsLostAndItsDaemonsGoWithIt) {
  auto visit = open("killed");
  const PrepareTrial fatal =
      trial_of({.setup = "cd $TMPDIR; setsid sleep 600 &", .load = "kill -9 $PPID"});
  EXPECT_THAT(complaint<VisitLost>([&] { run_trial(*visit, fatal); }), HasSubstr("signal 9"));
  visit.reset();
  expect_nothing_left();
}

}  // namespace
}  // namespace mitsuite
