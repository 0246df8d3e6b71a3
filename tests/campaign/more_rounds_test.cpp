#include "formats/text/file.h"
#include "store/result_writer.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class Nightly : public Program {
 protected:
  Output run_nightly(const std::string& line, const Words& more = {}) const {
    Words arguments = {"run",      "--name",    "nightly",         "--via",
                       "runtime",  "--configs", "default,current", "--quick",
                       "--rounds", "1",         "--command",       line};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return mitsuite(arguments);
  }

  ResultFolder stored{result_path("nightly")};
};

TEST_F(Nightly, TheTableEndsWithACommandThatAddsRounds) {
  const Output first = run_nightly("true");
  ASSERT_TRUE(first.succeeded()) << first.err;
  EXPECT_THAT(first.out, ::testing::EndsWith("\n  mitsuite resume nightly --rounds 6\n"));
  EXPECT_EQ(json({"resume", "nightly", "--rounds", "2"})["rows"][0]["replicates"], 3);
  expect_nothing_left();
}

TEST_F(Nightly, MoreRoundsNeedTheSecretAgain) {
  environment["TOKEN"] = "not-for-the-disk";
  ASSERT_TRUE(run_nightly("test -n \"$TOKEN\"", {"--env", "TOKEN"}).succeeded());
  EXPECT_THAT(read_bytes(stored.path() / "last-plan.json"), Not(HasSubstr("not-for-the-disk")));
  EXPECT_TRUE(mitsuite({"resume", "nightly", "--rounds", "1"}).succeeded());
  environment.erase("TOKEN");
  const Output output = mitsuite({"resume", "nightly", "--rounds", "1"});
  EXPECT_EQ(output.exit_status, 2);
  EXPECT_THAT(output.err, HasSubstr("--env TOKEN"));
}

TEST_F(Nightly, GoesOnAfterAnUpdateAndKeepsTheRunsApart) {
  ASSERT_TRUE(run_nightly("true").succeeded());
  Result last_night = stored.load();
  for (Visit& visit : last_night.visits) {
    visit.state.kernel = "4.19.0";
    visit.started = "2019-01-01 00:00:00";
  }
  ResultWriter(stored).save(last_night);
  const Output output = run_nightly("true");
  ASSERT_TRUE(output.succeeded()) << output.err;
  EXPECT_EQ(json({"compare", "nightly"})["summaries"].size(), 2U);
  EXPECT_EQ(json({"history", "nightly"})["rows"][1]["update"][0]["before"], "4.19.0");
}

TEST_F(Nightly, AFailedTrialSaysWhereItsLogIs) {
  const Output output = run_nightly("echo disk on fire; test $MITSUITE_CONFIGURATION = current");
  EXPECT_EQ(output.exit_status, 1);
  const Json log = json({"result", "log", "nightly"});
  EXPECT_EQ(log["failed"], true);
  EXPECT_THAT(log["log"].get<std::string>(), HasSubstr("disk on fire"));
  EXPECT_THAT(output.err, HasSubstr("Its log: " + log["path"].get<std::string>()));
  EXPECT_EQ(json({"result", "log", "nightly", "current, round 1"})["failed"], false);
  EXPECT_EQ(json({"list", "results"})["results"][0]["failed_trials"], 1);
}

}  // namespace
}  // namespace mitsuite
