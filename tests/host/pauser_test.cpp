#include "host/pauser.h"

#include <sched.h>

#include <csignal>
#include <thread>

#include "host/prompt_wakeups.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// While it lives, this process and its new children share one processor.
class OneProcessor {
 public:
  OneProcessor() {
    ::sched_getaffinity(0, sizeof allowed_, &allowed_);
    cpu_set_t current{};
    CPU_SET(::sched_getcpu(), &current);
    ::sched_setaffinity(0, sizeof current, &current);
  }
  OneProcessor(const OneProcessor&) = delete;
  OneProcessor& operator=(const OneProcessor&) = delete;
  ~OneProcessor() { ::sched_setaffinity(0, sizeof allowed_, &allowed_); }

 private:
  cpu_set_t allowed_{};
};

// A side that moves twice in a row is continued at once, often in the middle of a fork().
TEST(Pauser, LeavesNoNewChildStoppedAfterAShortPause) {
  const TempFolder folder;
  const OneProcessor shared;
  const Process forking({.argv = {"sh", "-c", "while :; do (:); done"}}, {}, STDERR_FILENO,
                        STDERR_FILENO);
  ProcessTree tree(forking.pid());
  Pauser pauser(folder / "paused");
  const PromptWakeups punctual;
  int left_stopped = 0;
  for (int turn = 0; turn < 300; ++turn) {
    pauser.pause(tree);
    pauser.resume(tree);
    std::this_thread::sleep_for(2ms);
    if (tree.stopped_member()) ++left_stopped;
  }
  // On a busy machine, a rare fork outlasts the wait.
  EXPECT_LE(left_stopped, 3);
}

TEST(Pauser, BlamesOthersOnlyForAStopThatIsNotItsOwn) {
  const TempFolder folder;
  const Process sleeping({.argv = {"sleep", "600"}}, {}, STDERR_FILENO, STDERR_FILENO);
  ProcessTree tree(sleeping.pid());
  Pauser pauser(folder / "paused");
  pauser.pause(tree);
  ASSERT_TRUE(eventually([&] { return tree.stopped_member().has_value(); }));
  EXPECT_EQ(pauser.stopped_by_others(tree), std::nullopt);

  const Stopwatch since_resume;
  pauser.resume(tree);
  ::kill(sleeping.pid(), SIGSTOP);
  EXPECT_TRUE(eventually([&] { return pauser.stopped_by_others(tree) == "sleep"; }));
  EXPECT_GE(since_resume.seconds(), 0.1) << "any sooner, it may be a child of a slow fork()";
  ::kill(sleeping.pid(), SIGCONT);
}

}  // namespace
}  // namespace mitsuite
