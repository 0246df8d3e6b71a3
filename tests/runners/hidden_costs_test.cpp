#include "tests/runners/service_fixture.h"

// The servers of tests/cases/costs burn a set amount of processor time, or sleep for a set time.
namespace mitsuite {
namespace {

class HiddenCost : public OwnService {
 protected:
  void measure(const std::string& service, const Words& more = {}) const {
    Words arguments = {"run",       SOURCE_DIR "/tests/cases/costs/" + service + ".toml",
                       "--via",     "runtime",
                       "--configs", "default,current",
                       "--rounds",  "4",
                       "--trials",  "1",
                       "--name",    "s"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    const Output output = mitsuite(arguments);
    ASSERT_EQ(output.exit_status, 0) << output.err;
  }

  // The planted loss is 30% or more. Gives the test that shows it.
  std::string expect_the_loss() const {
    const Output output = mitsuite({"compare", "s", "--fail-above", "10", "--format", "json"});
    EXPECT_EQ(output.exit_status, 3) << output.text();
    const Json report = Json::parse(output.out);
    for (const Json& row : report["rows"]) {
      EXPECT_NE(row["limited_by"], "server") << "it was mostly idle";
      if (row["primary"] == true) return row["test"];
    }
    return {};
  }
};

TEST_F(HiddenCost, AloneAServerThatWaitsLosesItsThroughput) {
  measure("waits");
  EXPECT_EQ(expect_the_loss(), "waits");
}

TEST_F(HiddenCost, SlowAWaitShowsOnOneCoreToo) {
  measure("waits", {"--layout", "one-core"});
  EXPECT_EQ(expect_the_loss(), "waits");
}

TEST_F(HiddenCost, AloneSlowAWaitAtAFixedRateShowsInTheLatency) {
  measure("waits-at-a-rate");
  EXPECT_EQ(expect_the_loss(), "waits-at-a-rate, latency");
}

TEST_F(HiddenCost, AloneSlowALoadThatThinksLeavesTheServersTimeAsTheCost) {
  REQUIRE_PROGRAM("wrk");
  measure("think-time");
  EXPECT_EQ(expect_the_loss(), "think-time, server CPU per request");
}

TEST_F(HiddenCost, AloneSlowALoadThatPacesItselfLeavesTheServersTimeAsTheCost) {
  REQUIRE_PROGRAM("hey");
  measure("paced-by-hey");
  EXPECT_EQ(expect_the_loss(), "paced-by-hey, server CPU per request");
}

TEST_F(HiddenCost, AloneSlowWhatTheServerDoesAnywayDoesNotDiluteTheCost) {
  measure("housekeeping");
  EXPECT_NE(expect_the_loss(), "housekeeping");
  EXPECT_GT(first_counters().at(idle_cpu_seconds), first_counters().at(server_cpu_seconds) / 2);
}

TEST_F(HiddenCost, AloneSlowARateAloneGivesTheServersTime) {
  measure("rate-alone");
  EXPECT_EQ(expect_the_loss(), "rate-alone, server CPU per request");
}

TEST_F(HiddenCost, AloneSlowRequestsThatNobodyCountedGiveNoTimeForEach) {
  measure("load-starts-slowly");
  EXPECT_THAT(tests_in(json({"compare", "s", "--fail-above", "10"})["rows"]),
              ElementsAre("load-starts-slowly"));
}

TEST_F(HiddenCost, AloneSlowAWaitShowsUnderAScriptThatSleepsAndMissesItsThreshold) {
  REQUIRE_PROGRAM("k6");
  measure("sleeping-k6");
  EXPECT_EQ(expect_the_loss(), "sleeping-k6, average latency");
}

}  // namespace
}  // namespace mitsuite
