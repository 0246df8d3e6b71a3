#include "runners/support.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// Connects, and then makes 1000 requests in a second of its own.
class Generator : public LoadWorkload {
 public:
  double connecting_seconds = 0.5;

 private:
  LoadRun run_load(int sides) override {
    const Reading by_the_wall_clock{.value = 1000.0 / sides, .unit = "requests/s"};
    return {.parsed = {.readings = {by_the_wall_clock}, .operations = 1000},
            .own_seconds = connecting_seconds + 1,
            .wall_seconds = sides * (connecting_seconds + 1)};
  }
};

TEST(LoadInTurns, HasTheRateOfAnUnpausedTrial) {
  Generator workload;
  EXPECT_DOUBLE_EQ(workload.trial().at(0).value, 1000);
  EXPECT_DOUBLE_EQ(workload.paused_trial(2).at(0).value, 1000);
}

TEST(LoadInTurns, IsNotRaisedByOneColdStart) {
  Generator workload;
  workload.trial();
  workload.connecting_seconds = 0;
  EXPECT_DOUBLE_EQ(workload.paused_trial(2).at(0).value, 1000);
}

}  // namespace
}  // namespace mitsuite
