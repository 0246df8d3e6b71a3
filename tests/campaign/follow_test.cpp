#include <csignal>

#include "host/identity.h"
#include "store/result_writer.h"
#include "store/trial_logs.h"
#include "tests/support/made_up.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class Follow : public Program {
 protected:
  // Its second round waits for the file "go".
  std::unique_ptr<Process> start_campaign() const {
    auto run =
        start({"run", "--quick", "--name", "r", "--via", "runtime", "--configs", "default,current",
               "--rounds", "2", "--turn", "off", "--command",
               "echo >>runs; [ $(wc -l <runs) -lt 3 ] || until [ -e go ]; do sleep 0.1; done"});
    EXPECT_TRUE(eventually(
        [&] { return fs::exists(folder / "runs") && fs::file_size(folder / "runs") == 3; }));
    return run;
  }

  // Stands in for ssh to a machine whose home is the campaign's. The slow tier has the real one.
  Command follow_from_afar(const std::string& first_line, const Words& more = {}) const {
    folder.write("bin/ssh", "#!/bin/sh\n" + first_line + "\nfor line; do :; done\nMITSUITE_HOME=" +
                                (folder / "home").string() +
                                " PATH=" BUILD_DIR ":$PATH exec sh -c \"$line\"\n");
    Command follow = command({"follow", "me@db:r"});
    follow.argv.insert(follow.argv.end(), more.begin(), more.end());
    follow.environment["PATH"] = (folder / "bin").string() + ":" + search_path();
    follow.environment["MITSUITE_HOME"] = folder / "laptop";
    return follow;
  }

  Output until_it_shows_the_second_round(const Command& follow) const {
    Output output;
    run_into(output, follow, {}, Deadline(120), [&] {
      if (contains(output.err, "round 2 of 2")) folder.write("go", "");
    });
    return output;
  }
};

TEST_F(Follow, ShowsProgressAndEndsWithTheAnswer) {
  const auto run = start_campaign();
  const Output output =
      until_it_shows_the_second_round(command({"follow", "r", "--format", "json"}));
  ASSERT_EQ(output.exit_status, 0) << output.err;
  EXPECT_THAT(output.err, HasSubstr("2 trials so far"));
  EXPECT_EQ(Json::parse(output.out)["rows"].at(0)["replicates"], 2);
  EXPECT_EQ(wait_for(*run), 0);
}

// As with a campaign that was started with sudo.
TEST_F(Follow, ShowsAnOrdinaryUserTheRoundsOfRootsCampaign) {
  REQUIRE_ROOT();
  const auto run = start_campaign();
  become_ordinary_user();
  const Output output = until_it_shows_the_second_round(command({"follow", "r"}));
  EXPECT_EQ(output.exit_status, 0) << output.err;
  folder.write("go", "");
  EXPECT_EQ(wait_for(*run), 0);
}

TEST_F(Follow, WaitsForAnotherMachineAndBringsItsResultHomeOnce) {
  const auto run = start_campaign();
  const Command follow =
      follow_from_afar("echo Welcome; [ -e asked ] || { touch asked; exit 255; }");
  const Output output = until_it_shows_the_second_round(follow);
  ASSERT_EQ(output.exit_status, 0) << output.err;
  EXPECT_THAT(output.err, AllOf(HasSubstr("Waiting for me@db"), HasSubstr("me@db is back after")));
  EXPECT_EQ(wait_for(*run), 0);
  EXPECT_EQ(run_program(follow).exit_status, 0);
  const Result home = ResultFolder(folder / "laptop/results/r").load();
  EXPECT_EQ(home.visits.size(), 4U);
  EXPECT_EQ(home.tests.at(0).samples.size(), 4U);
}

TEST_F(Follow, BringsLogsAndALongResultHomeThroughTheUsersOwnSsh) {
  ASSERT_EQ(mitsuite({"run", "--quick", "--name", "r", "--command", "echo hello"}).exit_status, 0);
  {
    ResultWriter stored(ResultFolder(result_path("r")));
    Result result = stored.load();
    std::string& notes = result.foreign_header[notes_element];
    while (notes.size() < 65 << 20) notes += "größer ";
    stored.save(result);
  }
  const Output output = run_program(
      follow_from_afar(R"([ "$1 $2" = "-i my key" ] || exit 1)",
                       {"--ssh", "ssh -i 'my key'", "--patience", "1", "--format", "json"}));
  ASSERT_EQ(output.exit_status, 0) << output.err;
  const fs::path home = folder / "laptop/results/r";
  const Result result = ResultFolder(home).load();
  EXPECT_TRUE(result.foreign_header == ResultFolder(result_path("r")).load().foreign_header);
  const auto logs = find_trial_logs(home, result);
  ASSERT_EQ(logs.size(), 2U);
  EXPECT_THAT(read_if_present(logs[0].file), HasSubstr("hello"));
}

TEST_F(Follow, ShowsAFailedTrialWhileTheCampaignGoesOn) {
  const auto run = start({"run", "--quick", "--name", "r", "--command",
                          "[ -e failed ] || { touch failed; exit 3; }; touch waits; until [ -e go "
                          "]; do sleep 0.1; done"});
  ASSERT_TRUE(eventually([&] { return fs::exists(folder / "waits"); }));
  Output output;
  run_into(output, command({"follow", "r"}), {}, Deadline(120), [&] {
    if (contains(output.err, "trial 1: FAILED")) folder.write("go", "");
  });
  EXPECT_THAT(output.err, HasSubstr("exit status 3"));
  EXPECT_EQ(wait_for(*run), 1);
}

TEST_F(Follow, AnswersForTheFollowedMachineAndNotForItsNamesakeAtHome) {
  const auto run = start_campaign();
  Result namesake = made_up({{.machine = host_name()}});
  for (Visit& visit : namesake.visits) visit.facts[fact::processor] = "another processor";
  ResultWriter(ResultFolder(folder / "laptop/results/r")).save(namesake);
  const Output output = until_it_shows_the_second_round(follow_from_afar("", {"--format", "json"}));
  ASSERT_EQ(output.exit_status, 0) << output.err;
  EXPECT_EQ(wait_for(*run), 0);
  const Json rows = Json::parse(output.out)["rows"];
  ASSERT_EQ(rows.size(), 1U);
  EXPECT_EQ(rows[0]["machine"], host_name() + " (2)");
  EXPECT_EQ(rows[0]["replicates"], 2);
}

TEST_F(Follow, SaysWhyItCannot) {
  const Output away =
      run_program(follow_from_afar("echo Connection timed out >&2; exit 255", {"--patience", "1"}));
  EXPECT_EQ(away.exit_status, 1);
  EXPECT_THAT(away.err, AllOf(HasSubstr("me@db has been away for 1 s"), HasSubstr("timed out")));
  EXPECT_EQ(run_program(follow_from_afar("echo 'Permission denied (publickey).' >&2; exit 255"))
                .exit_status,
            2);
  EXPECT_THAT(run_program(follow_from_afar("")).err, HasSubstr("there is no result 'r'"));

  const auto run = start_campaign();
  ::kill(run->pid(), SIGINT);
  wait_for(*run);
  const Output stopped = mitsuite({"follow", "r"});
  EXPECT_EQ(stopped.exit_status, 1);
  EXPECT_THAT(stopped.err, HasSubstr("stopped before it finished. `mitsuite resume r`"));
}

}  // namespace
}  // namespace mitsuite
