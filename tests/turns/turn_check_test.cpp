#include "campaign/turn_check.h"

#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class TurnChecks : public ::testing::Test {
 protected:
  static Trial timed(double seconds, double busy_processors = 1, double disk_wait = 0) {
    return {
        .readings = {{.value = seconds, .unit = "s", .direction = Direction::lower}},
        .seconds = seconds,
        .usage = Usage{.cpu_seconds = busy_processors * seconds, .disk_wait_seconds = disk_wait}};
  }
  // Side a takes 1 s and b takes 2 s, each give or take `noise`.
  void run_unpaused(double noise, double busy_processors_of_b = 1) {
    for (const double factor : {1 - noise, 1.0, 1 + noise}) {
      check.add_unpaused("a", timed(factor));
      check.add_unpaused("b", timed(2 * factor, busy_processors_of_b));
    }
  }
  std::string objection_to(double a_seconds, double b_seconds) const {
    TurnCheck copy = check;
    copy.add_in_turns("a", timed(a_seconds));
    copy.add_in_turns("b", timed(b_seconds));
    return copy.objection().value_or("");
  }

  TurnCheck check;
};

TEST_F(TurnChecks, PausesMaySlowAllSidesAlikeAndNothingElse) {
  run_unpaused(0.002);
  EXPECT_EQ(check.objection(), std::nullopt);
  EXPECT_EQ(objection_to(1.09, 2.18), "");
  EXPECT_THAT(objection_to(0.5, 1), HasSubstr("100% better"));
  EXPECT_THAT(objection_to(2, 4), HasSubstr("50% worse"));
  EXPECT_THAT(objection_to(1.0, 2.1), HasSubstr("ratio of the sides by 5%"));
}

TEST_F(TurnChecks, NoiseExcusesADifferenceOnlyUpToALimit) {
  run_unpaused(0.3);
  EXPECT_EQ(objection_to(1, 1.8), "");
  EXPECT_NE(objection_to(1, 1.5), "");
}

TEST_F(TurnChecks, AShortWaitShowsInTheProcessorTimeWhereTheScoresAreTooNoisy) {
  run_unpaused(0.1, 0.95);
  EXPECT_THAT(objection_to(1, 1.95), HasSubstr("5% busier"));
}

TEST_F(TurnChecks, ADiskWaitOrAFixedRateRulesTurnsOutBeforeAnyIsTaken) {
  check.add_unpaused("a", timed(1, 0.9, 0.1));
  EXPECT_THAT(check.objection().value_or(""), HasSubstr("waits for a disk"));
  check.add_unpaused("a", timed(1));
  EXPECT_EQ(check.objection(), std::nullopt) << "the first wait was someone else's";
  Trial paced = timed(1);
  paced.counters[fixed_rate_mark] = 1;
  check.add_unpaused("a", paced);
  EXPECT_EQ(check.objection(), "it holds a fixed rate");
}

}  // namespace
}  // namespace mitsuite
