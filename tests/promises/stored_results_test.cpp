#include "tests/promises/golden.h"

namespace mitsuite::promises {
namespace {

// Each row of `after` must hold `trials` trials, among them all that it had `before`.
void expect_trials_kept(const Json& before, const Json& after, std::size_t trials) {
  ASSERT_FALSE(before["rows"].empty());
  ASSERT_EQ(after["rows"].size(), before["rows"].size());
  for (std::size_t i = 0; i < before["rows"].size(); ++i) {
    const Json& row = after["rows"][i];
    EXPECT_EQ(row["test"], before["rows"][i]["test"]);
    EXPECT_EQ(row["configuration"], before["rows"][i]["configuration"]);
    EXPECT_EQ(row["trials"].size(), trials) << row;
    const std::vector<double> old_trials = before["rows"][i]["trials"];
    EXPECT_THAT(row["trials"].get<std::vector<double>>(), ::testing::IsSupersetOf(old_trials));
  }
}

using ReleasedResult = Promise;

TEST_F(ReleasedResult, OpensWholeAndTakesMoreRounds) {
  const Json before = typed_json("show stored");
  expect_golden_json("show-stored.json", before);
  const Json comparison = typed_json(
      "run --name stored --via runtime --configs default,current --rounds 2" + own_command);
  ASSERT_EQ(comparison["rows"].size(), 1U);
  EXPECT_EQ(comparison["rows"][0]["basis"], "rounds");
  EXPECT_EQ(comparison["rows"][0]["replicates"], 5);
  expect_trials_kept(before, typed_json("show stored"), 10);
}

// The release was killed in the middle of a job in each of these campaigns.
using ReleasedCampaign = Promise;

TEST_F(ReleasedCampaign, InRoundsResumes) {
  const Json before = typed_json("show rounds");
  expect_golden_json("show-open-rounds.json", before);
  const Json comparison = typed_json("resume rounds");
  ASSERT_EQ(comparison["rows"].size(), 3U);
  for (const auto& row : comparison["rows"]) EXPECT_EQ(row["replicates"], 3) << row;
  expect_trials_kept(before, typed_json("show rounds"), 6);
  EXPECT_THAT(content_of(folder / "set-up"), ::testing::StartsWith("hello\n"));
  EXPECT_TRUE(fs::exists(folder / "torn-down"));
  expect_status(0, {"resume rounds --format table"});
  expect_trials_kept(before, typed_json("show rounds"), 6);
}

TEST_F(ReleasedCampaign, OnTheCurrentRouteResumes) {
  const Json before = typed_json("show visit");
  expect_golden_json("show-open-visit.json", before);
  expect_trials_kept(before, typed_json("resume visit"), 3);
}

TEST_F(ReleasedCampaign, CanBeAbortedAndKeepsItsTrials) {
  expect_status(2, {"run --name rounds" + own_command});
  expect_status(0, {"abort rounds"});
  expect_golden_json("show-open-rounds.json", typed_json("show home/results/rounds/composite.xml"));
}

// Commit 35eda76 wrote these two. They hold a service file's job, and trials in turns.

TEST_F(ReleasedResult, OfAServiceOpensWholeAndItsStoredPlanAddsRounds) {
  const Json before = typed_json("show service");
  expect_golden_json("show-service.json", before);
  expect_golden_json("compare-service.json", typed_json("compare service"), {"text", "answer"});
  EXPECT_THAT(typed("result note service").out, HasSubstr("After the BIOS update"));
  EXPECT_THAT(typed("result tag service").out, HasSubstr("cache-tier"));
  const Json comparison = typed_json("resume service --rounds 1");
  ASSERT_EQ(comparison["rows"].size(), 3U);
  for (const auto& row : comparison["rows"]) EXPECT_EQ(row["replicates"], 4) << row;
}

TEST_F(ReleasedCampaign, OfAServiceResumesAndRunsTheTeardownThatItOwes) {
  const Json before = typed_json("show open-service");
  expect_golden_json("show-open-service.json", before);
  EXPECT_EQ(typed_json("resume open-service")["rows"].size(), 3U);
  expect_trials_kept(before, typed_json("show open-service"), 6);
  EXPECT_THAT(content_of(folder / "orders.log"), ::testing::StartsWith("torn-down\nset-up\n"));
}

// Release 0.2.0 wrote these two. They hold a built-in server, with its time for each request.
TEST_F(ReleasedResult, OfAServerOpensWholeAndItsStoredPlanAddsRounds) {
  expect_golden_json("show-redis.json", typed_json("show redis"));
  expect_golden_json("compare-redis.json", typed_json("compare redis"), {"text", "answer"});
  REQUIRE_PROGRAM("redis-server");
  const Json comparison = typed_json("resume redis --rounds 1");
  ASSERT_EQ(comparison["rows"].size(), 5U);
  for (const auto& row : comparison["rows"]) EXPECT_EQ(row["replicates"], 4) << row;
}

TEST_F(ReleasedCampaign, OfAServerResumes) {
  const Json before = typed_json("show open-redis");
  expect_golden_json("show-open-redis.json", before);
  REQUIRE_PROGRAM("redis-server");
  EXPECT_EQ(typed_json("resume open-redis")["summaries"][0]["replicates"], 3);
  expect_trials_kept(before, typed_json("show open-redis"), 6);
}

}  // namespace
}  // namespace mitsuite::promises
