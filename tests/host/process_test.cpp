#include <sys/prctl.h>

#include "host/process_table.h"
#include "host/sockets.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

bool is_running(pid_t pid) {
  const auto process = find_process(pid);
  return process && process->state != ProcessState::zombie;
}

TEST(Process, GetsNoneOfOurEnvironment) {
  ::setenv("PGOPTIONS", "inherited", 1);
  const std::string variables = run_program({{"env"}, {{"GIVEN", "yes"}}}).out;
  EXPECT_THAT(variables,
              AllOf(HasSubstr("GIVEN=yes"), HasSubstr("LC_ALL=C"), Not(HasSubstr("PGOPTIONS"))));
}

TEST(Process, ReportsBothStreamsAndHowItEnded) {
  const Output output = run_program({{"sh", "-c", "echo out; echo err >&2; exit 3"}});
  EXPECT_EQ(output.text(), "out\nerr\n");
  EXPECT_EQ(output.exit_status, 3);
  EXPECT_EQ(run_program({{"sh", "-c", "kill -9 $$"}}).signal, SIGKILL);
}

TEST(Process, ADeadlineEndsTheWholeGroup) {
  Output output;
  Deadline deadline(60);
  const auto expire_once_started = [&] {
    if (!output.out.empty()) deadline = Deadline(0);
  };
  EXPECT_THROW(run_into(output, {{"sh", "-c", "sleep 600 & echo $!; wait"}}, {}, deadline,
                        expire_once_started),
               Timeout);
  EXPECT_TRUE(eventually([&] { return !is_running(std::stoi(output.out)); }));
}

TEST(Process, ADescendantThatLeftTheGroupIsEndedToo) {
  if (::prctl(PR_SET_CHILD_SUBREAPER, 1) != 0)
    GTEST_SKIP() << "orphans cannot be adopted here, as under qemu-user";
  const pid_t stray = std::stoi(
      run_program({{"sh", "-c", "setsid -f sh -c 'echo $$; exec sleep 600 >&-' | head -1"}}).out);
  ASSERT_TRUE(is_running(stray));
  end_strays();
  EXPECT_FALSE(is_running(stray));
}

TEST(Process, EndlessOutputIsRefusedByName) {
  EXPECT_THAT(complaint<Failure>([] { run_program({{"yes"}}); }), HasSubstr("limit of 64 MiB"));
}

TEST(Process, UnderRootWorkloadsHaveNoGroups) {
  REQUIRE_ROOT();
  Output output;
  run_into(output, {{"sh", "-c", "id -u; id -G"}, {}, "/"}, {workload_account()}, Deadline(60));
  EXPECT_EQ(output.out, "65534\n65534\n");
}

TEST(Ledger, SweepsOnlyDeadRunsAndFollowsNoLink) {
  const TempFolder folder;
  const std::string precious = folder.write("precious/file", "x");
  fs::path scratch;
  {
    Ledger ledger(folder / "ledgers");
    scratch = ledger.make_folder(folder.path());
    EXPECT_EQ(sweep_up(folder / "ledgers"), 0U);
    fs::copy_file(folder_entries(folder / "ledgers").at(0), folder / "ledgers/dead.ledger");
  }
  fs::create_directory(scratch);
  fs::create_directory_symlink(folder / "precious", scratch / "link");
  EXPECT_EQ(sweep_up(folder / "ledgers"), 1U);
  EXPECT_FALSE(fs::exists(scratch));
  EXPECT_TRUE(fs::exists(precious));
}

TEST(Ledger, LeavesAProcessAloneThatMerelyHasTheSameId) {
  const TempFolder folder;
  Process other({{"sleep", "600"}}, {}, STDERR_FILENO, STDERR_FILENO);
  const std::string boot = "boot " + read_if_present("/proc/sys/kernel/random/boot_id") + '\0';
  const auto record = [&](std::int64_t start) {
    return "process " + std::to_string(other.pid()) + " " + std::to_string(start) + " 15" + '\0';
  };
  const std::int64_t start = find_process(other.pid())->start_time;
  folder.write("a.ledger", boot + record(start - 1));
  folder.write("b.ledger", std::string("boot another") + '\0' + record(start));
  EXPECT_EQ(sweep_up(folder.path()), 2U);
  EXPECT_FALSE(other.ended());
  folder.write("c.ledger", boot + record(start));
  sweep_up(folder.path());
  EXPECT_TRUE(other.ended());
}

}  // namespace
}  // namespace mitsuite
