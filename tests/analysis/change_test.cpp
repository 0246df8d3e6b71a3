#include <fmt/format.h>

#include "analysis/gate.h"
#include "analysis/history.h"
#include "merge/merge.h"
#include "report/change_text.h"
#include "report/comparison_page.h"
#include "report/finding_text.h"
#include "tests/support/made_up.h"
#include "tests/support/testing.h"

// Did an update change the cost?
namespace mitsuite {
namespace {

SeparateInputs separately(const std::vector<Result>& results) {
  std::vector<Input> inputs;
  inputs.reserve(results.size());
  for (const Result& result : results) inputs.push_back({std::to_string(inputs.size()), result});
  Remarks remarks;
  return keep_inputs_separate(inputs, {}, remarks);
}

class Update : public ::testing::Test {
 protected:
  MadeUpRun old_run{.tests = {{"Redis", 0.92}, {"build time", 0.98}}, .noise = 1e-5};
  // The new kernel is also 10% faster with the protections off.
  MadeUpRun new_run{.kernel = "6.1.0-21",
                    .date = "2026-12-01",
                    .tests = {{"Redis", 0.89}, {"build time", 0.98}},
                    .speed = 1.1,
                    .noise = 1e-5};

  SeparateInputs both() const { return separately({made_up({old_run}), made_up({new_run})}); }
};

TEST_F(Update, EachSideOfADiffIsHeldAgainstItsOwnBaseline) {
  const SeparateInputs inputs = both();
  const Diff diff = find_diff(inputs, {});
  const Change& change = diff.change(0);
  const CostChange redis = change.rows.at(0).shift.cost.value();
  EXPECT_NEAR(redis.change.relative, 0.89 / 0.92, 1e-4);
  EXPECT_NEAR(change.rows.at(0).shift.speed.value().relative, 1.1 * 0.89 / 0.92, 1e-4);
  EXPECT_EQ(cost_change_text(redis), "the cost went from 8% to 11% (a change of +3 to +3 points)");
  EXPECT_NEAR(change.rows.at(1).shift.speed.value().relative, 1.1, 1e-4)
      << "a shorter time is faster";
  EXPECT_NEAR(change.summary.cost.value().change.relative, std::sqrt(0.89 / 0.92), 1e-4);
  EXPECT_EQ(change.other_differences.at(0).second, "6.1.0-21");
  EXPECT_THAT(warning_sentences(diff.costs), IsEmpty());
}

TEST_F(Update, TheGateIsAboutTheChange) {
  const SeparateInputs inputs = both();
  const Diff diff = find_diff(inputs, {});
  EXPECT_EQ(check_latest_runs(diff, 1).outcome, GateOutcome::failed);
  EXPECT_EQ(check_latest_runs(diff, 2).outcome, GateOutcome::passed)
      << "though the cost itself is 7%";
}

TEST_F(Update, ATestOrAMachineThatIsGoneKeepsTheGateFromPassing) {
  new_run.tests.erase("Redis");
  const SeparateInputs lacks_a_test = both();
  EXPECT_EQ(check_latest_runs(find_diff(lacks_a_test, {}), 50).outcome, GateOutcome::cannot_tell);
  const SeparateInputs lacks_a_machine =
      separately({made_up({old_run, {.machine = "gone"}}), made_up({old_run})});
  EXPECT_EQ(check_latest_runs(find_diff(lacks_a_machine, {}), 50).outcome,
            GateOutcome::cannot_tell);
}

TEST_F(Update, WhatIsLeftOutNamesItsRunUnlessItHoldsForAll) {
  const auto with_gaps = [](MadeUpRun run) {
    run.tests["errors"] = 1;
    Result result = made_up({run});
    for (auto& test : result.tests) {
      if (test.name == "errors") test.direction = Direction::none;
      if (test.name != "Redis") continue;
      std::erase_if(test.samples, [&](const Sample& sample) {
        return result.visits[sample.visit].configuration == "off";
      });
    }
    return result;
  };
  const auto lines_of = [](const Comparison& costs) { return left_out_list(costs).items; };
  new_run.kernel = old_run.kernel;
  const SeparateInputs inputs = separately({with_gaps(old_run), with_gaps(new_run)});
  EXPECT_THAT(lines_of(find_diff(inputs, {}).costs),
              ElementsAre("xeon (0): default, Redis: it was not measured under off",
                          HasSubstr("xeon: default, errors: it is recorded but not compared"),
                          "xeon (1): default, Redis: it was not measured under off"));
  EXPECT_THAT(lines_of(find_history(inputs, {}).costs),
              ElementsAre(HasSubstr("xeon (2026-11-02 "), HasSubstr("xeon: default, errors"),
                          HasSubstr("xeon (2026-12-01 ")));
}

TEST_F(Update, SpeedsOfOtherHardwareAreNotCompared) {
  Result moved = made_up({new_run});
  for (Visit& visit : moved.visits) visit.facts[fact::processor] = "EPYC 7763";
  const SeparateInputs inputs = separately({made_up({old_run}), moved});
  EXPECT_EQ(check_latest_runs(find_diff(inputs, {}), 50, GateKind::speed).outcome,
            GateOutcome::cannot_tell);
  EXPECT_EQ(check_latest_runs(find_history(inputs, {}), 50, GateKind::speed).outcome,
            GateOutcome::cannot_tell);
}

TEST_F(Update, OneRoundGivesNoVerdict) {
  new_run.rounds = 1;
  const SeparateInputs inputs = both();
  EXPECT_EQ(find_diff(inputs, {}).changes()[0].rows.at(0).shift.cost.value().change.verdict(),
            Verdict::unreplicated);
}

TEST_F(Update, CompareGivesEachKernelItsOwnCostAndCountsTheMachineOnce) {
  const Result result = made_up({old_run, new_run});
  const Comparison comparison = compare(result);
  ASSERT_EQ(comparison.pairings.size(), 2U);
  EXPECT_NEAR(comparison.pairings[0].rows[0].estimate.relative, 0.92, 1e-4);
  EXPECT_NEAR(comparison.pairings[1].rows[0].estimate.relative, 0.89, 1e-4);
  EXPECT_EQ(comparison.by_test.at(0).figure.machines, 1U);
  EXPECT_EQ(comparison.by_test.at(0).figure.worst_machine, "xeon (kernel 6.1.0-21)");
  EXPECT_EQ(compare(result, {.group_key = GroupKey::kernel}).groups.size(), 2U);
}

TEST_F(Update, SidesOfDifferentKernelsArePairedOnlyOnRequest) {
  old_run.sides = {{"off", 0}};
  new_run.sides = {{"default", 1}};
  const Result result = made_up({old_run, new_run});
  const Comparison unasked = compare(result);
  EXPECT_THAT(unasked.pairings, IsEmpty());
  EXPECT_TRUE(unasked.findings.at(0).is(finding::other_kernel));
  EXPECT_EQ(compare(result, {.across_kernels = true}).pairings.size(), 1U);
}

TEST_F(Update, OneCampaignMayHoldTwoKernels) {
  new_run.date = old_run.date;
  new_run.sides = {{"off@6.1.0-21", 0}, {"default@6.1.0-21", 1}};
  const SeparateInputs inputs = separately({made_up({old_run, new_run})});
  const Comparison comparison = compare(inputs.result);
  ASSERT_EQ(comparison.pairings.size(), 2U);
  EXPECT_EQ(comparison.pairings[1].baseline, "off@6.1.0-21");
  EXPECT_NEAR(find_diff(inputs, {}).changes()[0].rows.at(0).shift.cost.value().change.relative,
              0.89 / 0.92, 1e-4);
}

TEST_F(Update, HistoryGoesByDateAndMarksEachUpdate) {
  MadeUpRun second_night = old_run;
  second_night.date = "2026-11-03";
  MadeUpRun new_microcode = new_run;
  new_microcode.date = "2026-12-09";
  new_microcode.microcode = "0x2007108";
  const SeparateInputs inputs = separately(
      {made_up({new_microcode, new_run}), made_up({old_run, second_night}), made_up({old_run})});
  const History history = find_history(inputs, {});
  Words updates;
  for (const auto& run : history.lines.at(0).runs)
    updates.push_back(run.update.empty() ? "" : run.update.front().what);
  EXPECT_THAT(updates, ElementsAre("", "", "kernel", "microcode")) << "the copy counts once";
}

struct ChangeStudy {
  const char* name;
  int rounds_before;
  int rounds_after;
  double noise_after;  // Before, it is 0.01.
};

TEST(ChangeCalibration, TheIntervalMissesOneTimeInTwenty) {
  constexpr int studies = 1500;
  for (const auto& [name, rounds_before, rounds_after, noise_after] :
       {ChangeStudy{"alike", 6, 6, 0.01}, {"few and noisy rounds after", 12, 4, 0.03}}) {
    int test_misses = 0;
    int summary_misses = 0;
    int speed_misses = 0;
    const auto misses = [](const CostChange& cost, double truth) {
      const Interval interval = cost.change.interval.value_or(Interval());
      return truth < interval.low || truth > interval.high ? 1 : 0;
    };
    for (unsigned seed = 0; seed < studies; ++seed) {
      const SeparateInputs inputs = made_up_input({{.tests = {{"a", 0.9}, {"b time", 0.95}},
                                                    .noise = 0.01,
                                                    .rounds = rounds_before,
                                                    .seed = seed},
                                                   {.kernel = "new",
                                                    .date = "2026-12-01",
                                                    .tests = {{"a", 0.81}, {"b time", 0.95}},
                                                    .noise = noise_after,
                                                    .rounds = rounds_after,
                                                    .seed = seed}});
      const Change change = find_diff(inputs, {}).changes()[0];
      test_misses += misses(change.rows.at(0).shift.cost.value(), 0.9) +
                     misses(change.rows.at(1).shift.cost.value(), 1);
      summary_misses += misses(change.summary.cost.value(), std::sqrt(0.9));
      speed_misses += misses({.change = change.summary.speed.value()}, std::sqrt(0.9));
    }
    const double speeds = 100.0 * speed_misses / studies;
    const double tests = 50.0 * test_misses / studies;
    const double summaries = 100.0 * summary_misses / studies;
    fmt::print("{}: tests {:.1f}%, summaries {:.1f}%, speeds {:.1f}%\n", name, tests, summaries,
               speeds);
    // Welch's interval misses a little too often where the noisier side has few rounds.
    for (const double percent : {tests, summaries, speeds})
      EXPECT_THAT(percent, AllOf(::testing::Gt(3.5), ::testing::Lt(7))) << name;
  }
}

}  // namespace
}  // namespace mitsuite
