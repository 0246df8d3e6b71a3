#include <fmt/format.h>

#include <random>

#include "analysis/gate.h"
#include "pooling/runs.h"
#include "report/answers.h"
#include "report/finding_text.h"
#include "tests/support/made_up.h"
#include "tests/support/testing.h"

// Many runs under one name.
namespace mitsuite {
namespace {

std::string night_date(std::size_t night) {
  return fmt::format("{}-{:02}-{:02}", 2026 + night / 336, 1 + night / 28 % 12, 1 + night % 28);
}

// A run for each of these costs, in percent.
std::vector<MadeUpRun> nights_at(const std::vector<double>& costs, double noise = 0.002) {
  std::vector<MadeUpRun> runs;
  runs.reserve(costs.size());
  for (const double cost : costs)
    runs.push_back({.date = night_date(runs.size()),
                    .tests = {{"Redis", 1 - cost / 100}},
                    .noise = noise,
                    .rounds = 4});
  return runs;
}

std::vector<double> quiet_then(std::size_t quiet_nights, const std::vector<double>& later) {
  std::vector<double> costs(quiet_nights, 3);
  costs.insert(costs.end(), later.begin(), later.end());
  return costs;
}

GateOutcome latest_outcome(const std::vector<MadeUpRun>& runs, double percent,
                           GateKind kind = GateKind::change) {
  const SeparateInputs inputs = made_up_input(runs);
  return check_latest_runs(find_history(inputs, {.takes_lone_sides = true}), percent, kind).outcome;
}

// "L" where a lasting change began, "!" where a run stands out, and "-" where it lacks a test.
std::string marks_of(const std::vector<MadeUpRun>& runs) {
  const SeparateInputs inputs = made_up_input(runs);
  const History history = find_history(inputs, {});
  std::string marks;
  for (const History::Entry& run : history.lines.at(0).runs) {
    marks += run.missing_tests.empty() ? '.' : '-';
    if (run.stands_out()) marks.back() = '!';
    if (run.lasting_change().is_known()) marks.back() = 'L';
  }
  return marks;
}

TEST(RunsThatDisagree, TheFiguresAndTheGateFollowTheLatest) {
  const Result result = made_up(nights_at(quiet_then(14, {15})));
  const Comparison comparison = compare(result);
  EXPECT_NEAR(comparison.overview.value().overall.estimate.cost_percent(), 15, 0.5);
  EXPECT_EQ(check_threshold(comparison, 5).outcome, GateOutcome::failed);
  EXPECT_THAT(warning_sentences(comparison),
              ElementsAre(HasSubstr("the latest run, without the 14 before")));
}

TEST(RunsThatDisagree, ThoseSinceTheLastChangeArePooled) {
  const auto rounds_used = [](const std::vector<double>& costs) {
    const Result result = made_up(nights_at(costs));
    return compare(result).pairings.at(0).summary.value().replicates;
  };
  EXPECT_EQ(rounds_used(quiet_then(14, {})), 14U * 4);
  EXPECT_EQ(rounds_used(quiet_then(14, {15, 15})), 2U * 4);
  EXPECT_EQ(rounds_used(quiet_then(14, {15, 3, 3, 3})), 3U * 4);
  EXPECT_EQ(rounds_used(quiet_then(14, {3.6})), 15U * 4) << "under 1% is negligible";
}

TEST(RunsThatDisagree, AJobThatWasNotRepeatedKeepsItsRounds) {
  std::vector<MadeUpRun> runs = nights_at({3, 15});
  runs[0].tests["nginx"] = 0.9;
  const Result result = made_up(runs);
  const Comparison comparison = compare(result);
  ASSERT_EQ(comparison.by_test.size(), 2U);
  EXPECT_NEAR(comparison.by_test[0].figure.estimate.relative, 0.85, 0.005);
  EXPECT_NEAR(comparison.by_test[1].figure.estimate.relative, 0.9, 0.005);
}

TEST(RunsThatDisagree, EachSwitchFollowsTheLatestToo) {
  std::vector<MadeUpRun> runs = nights_at({3, 15});
  for (MadeUpRun& run : runs) run.sides["no-pti"] = 0;
  const Result result = made_up(runs);
  EXPECT_NEAR(1 / compare(result).overview.value().settings.at(0).figure.estimate.relative, 0.85,
              0.005);
}

TEST(RunsThatDisagree, AddedRoundsAreRarelyTakenForAChange) {
  constexpr unsigned studies = 1000;
  int splits = 0;
  for (unsigned seed = 0; seed < studies; ++seed) {
    std::vector<MadeUpRun> runs = nights_at({3, 3}, 0.03);
    for (MadeUpRun& run : runs) {
      run.tests.insert({{"nginx", 0.9}, {"build time", 0.99}});
      run.seed = seed;
    }
    const Result result = made_up(runs);
    splits += compare(result).pairings.at(0).summary.value().replicates == 8 ? 0 : 1;
  }
  fmt::print("runs that agree were split in {} of {} studies\n", splits, studies);
  EXPECT_LE(splits, 20);
}

TEST(HistoryGate, HoldsTheLatestRunAgainstTheOnesBefore) {
  EXPECT_EQ(latest_outcome(nights_at(quiet_then(14, {15})), 5), GateOutcome::failed);
  EXPECT_EQ(latest_outcome(nights_at(quiet_then(14, {3})), 2), GateOutcome::passed);
  EXPECT_EQ(latest_outcome(nights_at({3, 15}), 5), GateOutcome::failed);
  EXPECT_EQ(latest_outcome(nights_at({3}), 5), GateOutcome::cannot_tell);
}

TEST(HistoryGate, AllowsForTheSpreadBetweenNights) {
  EXPECT_EQ(latest_outcome(nights_at({3, 3, 3, 3, 3, 3, 9}), 2), GateOutcome::failed);
  EXPECT_EQ(latest_outcome(nights_at({0, 6, 1, 5, -1, 7, 9}), 2), GateOutcome::cannot_tell);
}

TEST(HistoryGate, OneBadNightDoesNotBlindIt) {
  EXPECT_EQ(latest_outcome(nights_at(quiet_then(8, {15, 3})), 2), GateOutcome::passed);
  EXPECT_EQ(latest_outcome(nights_at(quiet_then(8, {15, 3, 8})), 2), GateOutcome::failed);
}

TEST(HistoryGate, AStepFailsThreeNightsAndIsThenTheNewLevel) {
  EXPECT_EQ(latest_outcome(nights_at(quiet_then(8, {15, 15, 15})), 5), GateOutcome::failed);
  EXPECT_EQ(latest_outcome(nights_at(quiet_then(8, {15, 15, 15, 15})), 5), GateOutcome::passed);
}

TEST(HistoryGate, CannotTellWhenTheLatestRunLacksATestOrASide) {
  std::vector<MadeUpRun> runs = nights_at(quiet_then(5, {}));
  for (std::size_t i = 0; i < 4; ++i) runs[i].tests["nginx"] = 0.9;
  EXPECT_EQ(latest_outcome(runs, 5), GateOutcome::cannot_tell);
  runs = nights_at(quiet_then(5, {}));
  runs[1].sides = {{"off", 0}};
  EXPECT_EQ(latest_outcome(runs, 5), GateOutcome::passed) << "that was long ago";
  runs[4].sides = {{"off", 0}};
  EXPECT_EQ(latest_outcome(runs, 5), GateOutcome::cannot_tell);
}

TEST(HistoryGate, CannotTellWhenEveryTrialOfTheLatestRunFailed) {
  SeparateInputs inputs = made_up_input(nights_at(quiet_then(5, {})));
  for (Sample& sample : inputs.result.tests.at(0).samples) {
    if (inputs.result.visits[sample.visit].started.starts_with(night_date(4)))
      sample.trials.at(0).value.reset();
  }
  const History history = find_history(inputs, {});
  EXPECT_EQ(check_latest_runs(history, 5, GateKind::change).outcome, GateOutcome::cannot_tell);
  EXPECT_THAT(history_answers(history).headline, HasSubstr("It lacks 'Redis'"));
}

TEST(HistoryGate, SeesAKernelThatSlowsBothSidesWithOrWithoutABaseline) {
  std::vector<MadeUpRun> runs = nights_at(quiet_then(6, {}));
  runs.back().speed = 0.8;
  EXPECT_EQ(latest_outcome(runs, 2), GateOutcome::passed);
  EXPECT_EQ(latest_outcome(runs, 5, GateKind::speed), GateOutcome::failed);
  for (MadeUpRun& run : runs) run.sides.erase("off");
  EXPECT_EQ(latest_outcome(runs, 5, GateKind::speed), GateOutcome::failed);
  EXPECT_EQ(latest_outcome(runs, 25, GateKind::speed), GateOutcome::passed);
  EXPECT_EQ(latest_outcome(runs, 2), GateOutcome::cannot_tell);
}

TEST(HistoryMarks, TellALastingChangeFromABadNight) {
  EXPECT_EQ(marks_of(nights_at(quiet_then(5, {15, 3, 3}))), ".....!..");
  EXPECT_EQ(marks_of(nights_at(quiet_then(5, {15, 15, 15, 15, 3, 3, 3}))), ".....L...L..");
  EXPECT_EQ(marks_of(nights_at({3, 15, 15, 15, 15})), ".L...");
}

TEST(HistoryMarks, ARunThatLacksACostlyTestIsNoImprovement) {
  std::vector<MadeUpRun> runs = nights_at(quiet_then(7, {}));
  for (MadeUpRun& run : runs) run.tests["nginx"] = 0.6;
  runs[5].tests.erase("nginx");
  EXPECT_EQ(marks_of(runs), ".....-.");
}

// Each night's true cost strays from 3% by `spread`, and each of its four rounds by 1%.
std::vector<MadeUpRun> noisy_nights(std::size_t count, double spread, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<double> costs(count);
  for (double& cost : costs) cost = 3 + spread * nearly_normal(random);
  std::vector<MadeUpRun> runs = nights_at(costs, 0.005);
  for (MadeUpRun& run : runs) run.seed = seed;
  return runs;
}

TEST(NightlyCalibration, AYearOfQuietNightsGivesFewFalseAlarms) {
  constexpr unsigned years = 3;
  for (const double spread : {0.0, 1.0, 2.0}) {
    std::vector<Interval> changes;
    unsigned lasting_changes = 0;
    for (unsigned seed = 0; seed < years; ++seed) {
      const SeparateInputs inputs = made_up_input(noisy_nights(365, spread, seed));
      const History history = find_history(inputs, {});
      // A run's standing is what the gate saw on its night.
      for (const History::Entry& run : history.lines.at(0).runs) {
        if (run.cost.against_earlier)
          changes.push_back(as_costs(run.cost.against_earlier->change.interval.value()));
        lasting_changes += run.cost.lasting_change ? 1 : 0;
      }
    }
    for (const double limit : {2.0, 5.0}) {
      const auto alarms =
          std::ranges::count_if(changes, [&](Interval one) { return one.low > limit; });
      const auto passes =
          std::ranges::count_if(changes, [&](Interval one) { return one.high < limit; });
      fmt::print(
          "spread {}, --fail-above {}: of {} nights, {} failed and {} passed; {} lasting changes\n",
          spread, limit, changes.size(), alarms, passes, lasting_changes);
      EXPECT_LE(alarms, 2 * years) << spread;
    }
    EXPECT_LE(lasting_changes, years) << spread;
  }
}

TEST(NightlyCalibration, AStepOfFourSpreadsPastTheThresholdIsCaughtOnItsFirstNight) {
  constexpr unsigned studies = 100;
  for (const auto& [spread, step, least] :
       {std::tuple(0.0, 7.0, 50), {1.0, 7.0, 15}, {1.0, 9.0, 80}, {2.0, 13.0, 80}}) {
    int caught = 0;
    for (unsigned seed = 0; seed < studies; ++seed) {
      std::vector<MadeUpRun> runs = noisy_nights(15, spread, seed);
      runs.back().tests["Redis"] -= step / 100;
      caught += latest_outcome(runs, 5) == GateOutcome::failed ? 1 : 0;
    }
    fmt::print("spread {}: a step of {} points fails --fail-above 5 in {} of {} studies\n", spread,
               step, caught, studies);
    EXPECT_GE(caught, least) << spread << " " << step;
  }
}

class Builds : public ::testing::Test {
 protected:
  // A night for each digest of Redis's server, at these costs.
  static SeparateInputs deployed(const Words& digests, const std::vector<double>& costs) {
    SeparateInputs inputs = made_up_input(nights_at(costs));
    for (Sample& sample : inputs.result.tests.at(0).samples) {
      const std::string& digest = digests.at(sample.visit / 8);
      if (!digest.empty()) sample.trials.at(0).work = {{"./server", digest}};
    }
    find_runs(inputs.result);
    return inputs;
  }

  static Words versions_of(const Words& digests) {
    const SeparateInputs inputs = deployed(digests, std::vector<double>(digests.size(), 3));
    Words versions;
    for (std::size_t i = 0; i < digests.size(); ++i)
      versions.push_back(inputs.result.visits.at(8 * i).version);
    return versions;
  }
};

TEST_F(Builds, AreNumberedAsTheyAppear) {
  EXPECT_THAT(versions_of({"a", "a"}), ElementsAre("", ""));
  EXPECT_THAT(versions_of({"", "a"}), ElementsAre("", "")) << "what is unknown is no difference";
  EXPECT_THAT(versions_of({"z", "a", "", "z"}),
              ElementsAre("build 1", "build 2", "build 2", "build 1"));
}

TEST_F(Builds, AreKeptApartAndMarkedAndOnlyTheLatestIsGated) {
  const SeparateInputs inputs = deployed({"a", "a", "b"}, {15, 15, 3});
  const Comparison comparison = compare(inputs.result);
  EXPECT_EQ(comparison.overview.value().overall.worst_machine, "xeon (build 2)");
  EXPECT_EQ(check_threshold(comparison, 5).outcome, GateOutcome::passed);
  const History history = find_history(inputs, {});
  EXPECT_FALSE(history.lines.at(0).runs.at(1).has_new_build());
  EXPECT_TRUE(history.lines.at(0).runs.at(2).has_new_build());
  EXPECT_EQ(find_diff(inputs, {}).overall.cost.value().change.verdict(), Verdict::faster);
}

TEST(EarlierVersion, IsStillGatedForATestThatTheLatestLacks) {
  const Result result =
      made_up({{.tests = {{"Redis", 0.8}}},
               {.kernel = "6.12", .date = "2026-12-01", .tests = {{"nginx", 0.99}}}});
  EXPECT_EQ(check_threshold(compare(result), 5).outcome, GateOutcome::failed);
}

}  // namespace
}  // namespace mitsuite
