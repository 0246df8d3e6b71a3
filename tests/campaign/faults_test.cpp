#include <fmt/format.h>
#include <netinet/in.h>

#include <set>

#include "store/result_folder.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

using Faults = Program;

std::set<std::string> stored_trials(const fs::path& result) {
  std::set<std::string> found;
  const Result stored = ResultFolder(result).load();
  for (const auto& test : stored.tests) {
    for (const auto& trial : test.samples.at(0).trials) {
      EXPECT_EQ(trial.error, "");
      if (test.primary)
        found.insert(fmt::format("{} {} {}", test.name, trial.id, trial.value.value_or(0)));
    }
  }
  return found;
}

std::size_t journal_lines(const fs::path& result) {
  const std::string journal = read_if_present(result / "journal.jsonl");
  return split_list(journal, "\n").size();
}

struct KilledCampaign {
  std::string name;
  Words targets;
  std::size_t trials;
};

class Kills : public Program, public ::testing::WithParamInterface<KilledCampaign> {};

// The first kill comes before the journal's first line, and each later one as soon as the journal
// has grown by a visit and a trial, or by a visit alone.
TEST_P(Kills, AtEachPositionOfTheJournalLoseNoTrialAndLeaveNothing) {
  const fs::path result = result_path("r");
  Words arguments = {"run", "--quick", "--name", "r"};
  arguments.insert(arguments.end(), GetParam().targets.begin(), GetParam().targets.end());
  std::set<std::string> kept;
  std::size_t kill_at = 0;
  for (std::size_t kills = 0; kept.size() + 1 < GetParam().trials; ++kills) {
    ASSERT_LE(kills, 2 * GetParam().trials + 2) << "it makes no headway";
    const auto process = start(arguments);
    ASSERT_TRUE(eventually(
        [&] {
          return process->ended() ||
                 (fs::exists(result / "plan.json") && journal_lines(result) >= kill_at);
        },
        600));
    ::kill(process->pid(), SIGKILL);
    wait_for(*process);
    const auto now = stored_trials(result);
    EXPECT_TRUE(std::ranges::includes(now, kept));
    kept = now;
    kill_at = journal_lines(result) + (kills % 2 == 0 ? 1 : 2);
    arguments = {"resume", "r"};
  }
  const Output last = mitsuite({"resume", "r"});
  ASSERT_EQ(last.exit_status, 0) << last.err;
  const auto all = stored_trials(result);
  EXPECT_TRUE(std::ranges::includes(all, kept));
  EXPECT_EQ(all.size(), GetParam().trials);
  EXPECT_TRUE(eventually([&] { return workers().empty(); }, 10));
  expect_nothing_left();
}

INSTANTIATE_TEST_SUITE_P(
    Each, Kills,
    ::testing::Values(KilledCampaign{"redis", {"redis", "hackbench", "--trials", "3"}, 12},
                      KilledCampaign{
                          "postgres", {"pgbench", "--only", "read-write", "--trials", "3"}, 3},
                      KilledCampaign{"web", {"nginx", "apache"}, 4}),
    [](const auto& campaign) { return campaign.param.name; });

struct Victim {
  std::string name;
  Words arguments;
  std::string server, client;   // Parts of their command lines.
  std::string lost_connection;  // A pattern for what the client says when the server dies.
};

class ServerFault : public Program,
                    public ::testing::WithParamInterface<std::tuple<Victim, int>> {};

TEST_P(ServerFault, IsAFailedTrialAndNeverAScore) {
  const auto& [victim, signal] = GetParam();
  Words arguments = {"run", "--quick",    "--name", "r",         "--trials",
                     "1",   "--duration", "2",      "--timeout", "4"};
  arguments.insert(arguments.end(), victim.arguments.begin(), victim.arguments.end());
  const auto run = start(arguments);
  const std::string client = victim.client;
  ASSERT_TRUE(eventually([&] { return !workers(client).empty(); }));
  const auto servers = workers(victim.server);
  ASSERT_THAT(servers, Not(IsEmpty()));
  for (const pid_t server : servers) ::kill(server, signal);
  EXPECT_EQ(wait_for(*run), 1) << background_output();
  const Json row = json({"show", "r"})["rows"][0];
  EXPECT_TRUE(row["score"].is_null()) << row;
  // Whichever notices first, the client or our own check, the reason must be about this fault.
  const std::string reason =
      signal == SIGKILL
          ? "server .* was ended by signal 9|" + victim.lost_connection
          : "server .* was frozen|did not finish within the deadline of 4 s|no longer answers";
  EXPECT_THAT(row["error"], ::testing::ContainsRegex(reason));
  expect_nothing_left();
}

INSTANTIATE_TEST_SUITE_P(
    Each, ServerFault,
    ::testing::Combine(
        ::testing::Values(Victim{"postgres",
                                 {"pgbench", "--only", "read-only"},
                                 "postgres ",
                                 "--time=",
                                 "pgbench.*(connection|terminated abnormally|aborted)"},
                          Victim{"redis",
                                 {"redis", "--only", "SET"},
                                 "redis-server",
                                 "redis-benchmark",
                                 "redis.*([Cc]onnect|Broken pipe)"},
                          Victim{"nginx",
                                 {"nginx"},
                                 "nginx:",
                                 "wrk --script",
                                 "wrk.*(Socket errors|unable to connect)"},
                          Victim{"apache",
                                 {"apache"},
                                 "-DFOREGROUND",
                                 "wrk --script",
                                 "wrk.*(Socket errors|unable to connect)"},
                          Victim{"mariadb",
                                 {"mysql-cloud"},
                                 "--defaults-file=server.cnf",
                                 "--time=",
                                 "sysbench.*(FATAL|connect)"}),
        ::testing::Values(SIGKILL, SIGSTOP)),
    [](const auto& fault) {
      return std::get<0>(fault.param).name +
             (std::get<1>(fault.param) == SIGKILL ? "_killed" : "_frozen");
    });

TEST_F(Faults, AnotherListenerOnTheChosenPortIsLeftAlone) {
  // The wrapper holds nginx back until the port has been taken.
  folder.write("bin/nginx", "#!/bin/sh\n[ $1 = -v ] || until [ -e " + (folder / "taken").string() +
                                " ]; do sleep 0.05; done\nexec /usr/sbin/nginx \"$@\"\n");
  environment["PATH"] = folder / "bin";
  const auto run = start({"run", "nginx", "--quick", "--trials", "1"});
  std::string configuration;
  ASSERT_TRUE(eventually([&] {
    for (const auto& entry : folder_entries(scratch))
      configuration += read_if_present(entry / "work/nginx.conf");
    return !configuration.empty();
  }));
  const auto port =
      static_cast<std::uint16_t>(std::stoi(std::string(*after(configuration, "127.0.0.1:"))));
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  const Descriptor listener(::socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0));
  const int yes = 1;
  ::setsockopt(listener.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  ASSERT_EQ(::bind(listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) |
                ::listen(listener.get(), 8),
            0);
  folder.write("taken", "");
  EXPECT_EQ(wait_for(*run), 1);
  EXPECT_THAT(background_output(), HasSubstr("FAILED: the server nginx ended"));
  EXPECT_LT(::accept(listener.get(), nullptr, nullptr), 0) << "someone connected";
}

class SmallDisk : public Program {
 protected:
  // The script has a disk of 1 MiB at ./small, and the program as $0.
  Output with_small_disk(const std::string& script) const {
    Command run = command({});
    run.argv.insert(run.argv.begin(),
                    {"unshare", "--mount", "sh", "-c",
                     "mkdir small; mount -t tmpfs -o size=1m tmpfs small\n" + script});
    return run_program(run);
  }
};

TEST_F(SmallDisk, AScratchDiskIsCheckedFirstAndFailsATrialIfItFillsLater) {
  REQUIRE_ROOT();
  const Output output =
      with_small_disk(R"sh($0 run pgbench --quick --scratch small; echo "status $?"
    $0 run --scratch small --quick --command 'head -c 2M /dev/zero >$TMPDIR/x'; echo "status $?, left: $(ls small)")sh");
  EXPECT_THAT(output.err,
              AllOf(HasSubstr("of free disk space"), HasSubstr("FAILED: the command ended"),
                    HasSubstr("No space left")));
  EXPECT_THAT(output.out, AllOf(HasSubstr("status 2\n"), HasSubstr("status 1, left: \n")));
}

TEST_F(SmallDisk, AFullResultsDiskStopsTheCampaignAndResumeFinishesIt) {
  REQUIRE_ROOT();
  const Output output = with_small_disk(R"sh(export MITSUITE_HOME=$PWD/small
    $0 run --quick --trials 60 --metric '[0-9]+' --command 'echo >>n; [ $(wc -l <n) != 3 ] || cat /dev/zero >small/filler 2>&-; wc -l <n'
    echo "status $?" >&2; rm small/filler; $0 resume command --format json)sh");
  EXPECT_THAT(output.err, AllOf(HasSubstr("No space left"), HasSubstr("mitsuite resume command"),
                                HasSubstr("status 1")));
  const auto trials = Json::parse(output.out)["rows"][0]["trials"].get<std::vector<int>>();
  EXPECT_EQ(std::set(trials.begin(), trials.end()).size(), 60U);
  EXPECT_EQ(trials.at(1), 2);
}

TEST_F(SmallDisk, AbortAndRemoveWorkOnAFullDisk) {
  REQUIRE_ROOT();
  const Output output = with_small_disk(R"sh(export MITSUITE_HOME=$PWD/small
    fill() { cat /dev/zero >>small/filler 2>&-; }
    for name in kept removed; do
      rm -f n small/filler
      $0 run --quick --trials 9 --name $name --teardown 'echo >>torn-down' --metric '[0-9]+' \
        --command 'echo >>n; [ $(wc -l <n) != 4 ] || { touch hangs; exec sleep 60; }; wc -l <n' >&2 &
      until rm hangs 2>&-; do sleep 0.05; done
      kill -KILL $(pgrep -P $!) $!; wait
      rm -r small/running  # Clearing away the ledgers would make room.
      fill; $0 abort $name; echo "abort: $?" >&2
    done
    fill; $0 result remove removed --yes; echo "remove: $?" >&2
    $0 show kept --format json >before.json
    rm small/filler; $0 result note kept 'There is room again'; ls small/results/* >&2
    $0 show kept --format json)sh");
  EXPECT_THAT(output.err, AllOf(Not(HasSubstr("abort: 1")), HasSubstr("remove: 0"),
                                HasSubstr("stay in their journal"),
                                ::testing::EndsWith("composite.xml\nlogs\n")));
  EXPECT_EQ(fs::file_size(folder / "torn-down"), 2U);
  const Json rows = Json::parse(output.out)["rows"];
  EXPECT_EQ(rows[0]["trials"], Json({1, 2, 3}));
  EXPECT_EQ(Json::parse(read_if_present(folder / "before.json"))["rows"], rows);
}

TEST_F(Faults, ASetupDoesNotRunUnlessItsTeardownCanBeNoted) {
  // The first job puts a folder where the second one's note belongs.
  const Output output =
      mitsuite({"run", "--quick", "--name", "r", "--setup", "echo >>set-up", "--teardown",
                "echo >>torn-down", "--command", "mkdir -p home/results/r/1.0.teardown-owed/x",
                "--command", "true"});
  EXPECT_EQ(output.exit_status, 1);
  EXPECT_THAT(output.err, HasSubstr("cannot write"));
  EXPECT_EQ(fs::file_size(folder / "set-up"), 1U);
  EXPECT_EQ(fs::file_size(folder / "torn-down"), 1U);
}

TEST_F(Faults, AClosedOutputCostsNoTrial) {
  for (const char* ending : {">&- 2>&-", "2>&1 | true", ">/dev/full"}) {
    Command run = command({});
    run.argv.insert(run.argv.begin(),
                    {"sh", "-c", std::string("$0 run --quick --command true ") + ending});
    run_program(run);
  }
  EXPECT_EQ(json({"show", "command"})["rows"][0]["trials"].size(), 6U);
  expect_nothing_left();
}

TEST_F(Faults, SlowAGuestThatPanicsFailsThatJobAndTheOthersGoOn) {
  REQUIRE_ROOT();
  const Output output = mitsuite({"run", "--via", "guest", "--accel", "tcg", "--quick", "--rounds",
                                  "1", "--configs", "off", "--command",
                                  "grep -q console=ttyS0.quiet.panic=-1.no_timer_check "
                                  "/proc/cmdline && echo c >/proc/sysrq-trigger",
                                  "--command", "true"});
  EXPECT_EQ(output.exit_status, 1);
  const Json rows = json({"show", "command"})["rows"];
  EXPECT_THAT(rows[0]["error"], HasSubstr("Kernel panic"));
  EXPECT_TRUE(rows[1]["score"].is_number());
  expect_nothing_left();
}

TEST_F(Faults, SlowAGuestThatHangsIsEnded) {
  const auto run =
      start({"run", "--via", "guest", "--accel", "tcg", "--quick", "--rounds", "1", "--configs",
             "off", "--trials", "500", "--timeout", "3", "--command", "true"});
  ASSERT_TRUE(eventually([&] { return contains(background_output(), "trial 2:"); }, 600));
  ::kill(workers("qemu-system").at(0), SIGSTOP);
  ASSERT_TRUE(eventually([&] { return contains(background_output(), "the guest hung"); }, 600));
  EXPECT_EQ(wait_for(*run), 1);
  EXPECT_TRUE(json({"show", "command"})["rows"][0]["score"].is_number());
  expect_nothing_left();
}

using Calibrate = Program;

TEST_F(Calibrate, ReportsNoiseAndStoresNothing) {
  // First against second: 100/102, then 98/100, then 100/100.
  folder.write("values", "100\n102\n98\n100\n100\n100\n");
  const Json row = json({"calibrate", "--quick", "--rounds", "3", "--metric", "[0-9]+", "--higher",
                         "--command", "head -1 values; sed -i 1d values"})["rows"][0];
  EXPECT_NEAR(row["noise_percent"], 2.0003, 1e-3);
  EXPECT_NEAR(row["detectable_cost_percent"], 2.81, 0.01);
  EXPECT_EQ(row["rounds_needed"], 18);
  EXPECT_FALSE(fs::exists(folder / "home/results"));
  expect_nothing_left();
}

}  // namespace
}  // namespace mitsuite
