#include "campaign/budget.h"

#include "campaign/passes.h"
#include "campaign/planning.h"
#include "campaign/progress.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// Plays the real schedule against a machine whose times are made up.
class FilledBudget : public ::testing::Test {
 protected:
  struct Machine {
    double boot_seconds = 40;
    double slowness = 1;  // Of the trials, against the profiles' estimates.
  };

  static Plan suite_within(double minutes, double expected_boot_seconds = 0) {
    const RunOptions options{.targets = {SOURCE_DIR "/suites/server-suite"},
                             .route = RouteKind::reboot,
                             .budget_seconds = 60 * minutes};
    Plan plan = plan_campaign_on({0, 1}, options, [](const std::string& /*note*/) {}).plan;
    plan.boot_seconds = expected_boot_seconds;
    fit_to_budget(plan);
    return plan;
  }

  // As the probe does on that machine.
  static Plan probed(Plan plan, double slowness) {
    plan.preparing_seconds = preparation_seconds(plan);
    for (Job& job : plan.jobs) {
      job.probed_start_seconds = start_and_stop_seconds(plan, job);
      job.probed_seconds = slowness * trial_seconds(plan, job);
      plan.preparing_seconds += job.probed_start_seconds + job.probed_seconds;
    }
    size_first_round(plan);
    return plan;
  }

  void play(const Plan& planned, const Machine& machine) {
    const Plan plan = probed(planned, machine.slowness);
    journal = {};
    const VisitCosts costs = estimated_costs(plan);
    clock = plan.preparing_seconds;
    while (const auto next = next_visit(plan, journal)) {
      const std::string id = std::to_string(journal.visits.size());
      journal.visits.push_back({.id = id,
                                .configuration = plan.configurations[next->configuration].name,
                                .round = next->round});
      clock += machine.boot_seconds + costs.fixed_seconds - closing_seconds(plan);
      for (const auto& [member, number] : pass_order(next->jobs)) {
        const std::size_t job = next->jobs[member].index;
        const double seconds = costs.trial_seconds[job];
        clock += seconds;
        journal.trials.push_back(
            {.visit = id, .job = job, .number = number, .seconds = seconds, .clock = clock});
      }
    }
    clock += machine.boot_seconds;
  }

  int whole_rounds() const {
    EXPECT_EQ(journal.visits.size() % 2, 0U);
    return journal.visits.back().round;
  }

  Journal journal;
  double clock = 0;
};

TEST_F(FilledBudget, TwentyMinutesHoldEightRoundsOfTheSuiteAndApplicationsGetMostOfThem) {
  const Plan plan = suite_within(20);
  EXPECT_EQ(planned_boots(plan), 17);
  play(plan, {});
  EXPECT_EQ(whole_rounds(), 8);
  EXPECT_THAT(clock, AllOf(::testing::Gt(1100), ::testing::Le(1200)));
  std::map<WorkloadKind, double> seconds;
  for (const auto& trial : journal.trials) seconds[plan.jobs[trial.job].kind] += trial.seconds;
  EXPECT_GT(seconds[WorkloadKind::application], 2 * seconds[WorkloadKind::microbenchmark]);
}

TEST_F(FilledBudget, AboutAFifthOfTheServersTimeGoesToTheWholeMachine) {
  for (const double minutes : {20, 30, 60}) {
    const Plan plan = suite_within(minutes);
    play(plan, {});
    double on_one_core = 0;
    double checking = 0;
    for (const auto& trial : journal.trials) {
      if (plan.jobs[trial.job].placement.is_on_one_core()) on_one_core += trial.seconds;
      if (!plan.jobs[trial.job].checks.empty()) checking += trial.seconds;
    }
    EXPECT_NEAR(checking / (checking + on_one_core), 0.2, 0.05) << minutes;
  }
}

TEST_F(FilledBudget, TenMinutesHoldFourRoundsOfTheSuite) {
  play(suite_within(10), {});
  EXPECT_EQ(whole_rounds(), 4);
  EXPECT_LE(clock, 600);
}

TEST_F(FilledBudget, TooFewRoundsAreExplainedWithABudgetThatHoldsTwo) {
  const Plan plan = suite_within(10);
  play(plan, {.boot_seconds = 130});
  ASSERT_EQ(whole_rounds(), 1);
  const std::string shortfall = budget_shortfall(probed(plan, 1), journal).value();
  EXPECT_THAT(shortfall, HasSubstr("held only one round"));
  play(suite_within(to_number(before(after(shortfall, "--budget ").value(), "m")).value()),
       {.boot_seconds = 130});
  EXPECT_GE(whole_rounds(), 2);
}

TEST_F(FilledBudget, ItEndsInTimeWithWholeRoundsWhateverTheMachineReallyTakes) {
  for (const double minutes : {20, 30}) {
    for (const double boot : {10, 90, 170}) {
      for (const double slowness : {0.7, 2.0}) {
        play(suite_within(minutes), {.boot_seconds = boot, .slowness = slowness});
        EXPECT_LE(clock, 60 * minutes) << minutes << " " << boot << " " << slowness;
        EXPECT_GE(whole_rounds(), 2);
      }
    }
  }
}

TEST_F(FilledBudget, ASlowFirstBootCostsNoRounds) {
  play(suite_within(20, 100), {.boot_seconds = 25});
  EXPECT_EQ(whole_rounds(), 8);
}

TEST_F(FilledBudget, WhereOnlyTwoRoundsFitSlowerBootsStillLeaveBoth) {
  const RunOptions options{.targets = {SOURCE_DIR "/profiles/nginx"},
                           .route = RouteKind::reboot,
                           .budget_seconds = 1200};
  Plan plan = plan_campaign_on({0, 1}, options, [](const std::string& /*note*/) {}).plan;
  plan.boot_seconds = 180;
  fit_to_budget(plan);
  ASSERT_EQ(size_first_round(plan), 2);
  play(plan, {.boot_seconds = 215});
  EXPECT_EQ(whole_rounds(), 2);
  EXPECT_LE(clock, 1200);
}

TEST_F(FilledBudget, OneThatCannotGiveAnIntervalIsRefusedWithOneThatCan) {
  const std::string refusal = complaint([] { suite_within(3); });
  ASSERT_THAT(refusal, HasSubstr("cannot give an interval"));
  const double least = to_number(before(after(refusal, "--budget ").value(), "m")).value();
  play(suite_within(least), {});
  EXPECT_GE(whole_rounds(), 2);
}

TEST_F(FilledBudget, AProbeThatLeavesNoRoomForTwoRoundsEndsTheRunBeforeItsReboots) {
  EXPECT_THAT(complaint([] { probed(suite_within(12), 10); }),
              HasSubstr("cannot give an interval"));
}

TEST_F(FilledBudget, ACommandOfUnknownLengthIsSizedByItsProbe) {
  const RunOptions options{
      .command = {.lines = {"make"}}, .route = RouteKind::reboot, .budget_seconds = 3600};
  Plan plan = plan_campaign_on({0, 1}, options, [](const std::string& /*note*/) {}).plan;
  fit_to_budget(plan);
  play(plan, {.slowness = 20});
  EXPECT_THAT(clock, AllOf(::testing::Gt(3000), ::testing::Le(3600)));
}

TEST(Progress, ALongWaitBeforeTheFirstTrialDoesNotStretchTheTimeLeft) {
  const Plan plan{.route = RouteKind::runtime,
                  .configurations = {{.name = "a"}, {.name = "b"}},
                  .jobs = {{.expected_seconds = 1}},
                  .rounds = 6,
                  .trials = 15,
                  .quick = true};
  const Journal journal{.visits = {{.id = "1", .configuration = "a", .round = 1}},
                        .trials = {{.visit = "1", .number = 1, .seconds = 1, .clock = 61}}};
  EXPECT_NEAR(ProgressMeter(plan, journal, 180).at("a", "").seconds_left, 179, 2);
}

TEST(Passes, EachJobsTrialsAreSpreadOverTheWholeVisit) {
  std::string order;
  for (const auto& step : pass_order({{.trial_numbers = {1, 2, 3, 4}},
                                      {.trial_numbers = {1, 2, 3, 4}},
                                      {.trial_numbers = {3}}}))
    order += static_cast<char>('a' + step.member) + std::to_string(step.trial_number) + " ";
  EXPECT_EQ(order, "a1 b1 a2 b2 c3 a3 b3 a4 b4 ");
}

TEST(Passes, JobsThatMayCollideOrDoNotFitStayApart) {
  const RunOptions options{.targets = {SOURCE_DIR "/profiles/syscall"},
                           .command = {.lines = {"true"}}};
  const Plan plan = plan_campaign_on({0, 1}, options, [](const std::string& /*note*/) {}).plan;
  const auto group_sizes = [&](std::uint64_t mebibytes, const std::vector<int>& trials) {
    std::vector<PendingJob> jobs(plan.jobs.size(), {.trial_numbers = trials});
    for (std::size_t i = 0; i < jobs.size(); ++i) jobs[i].index = i;
    std::vector<std::size_t> sizes;
    for (const auto& group :
         pass_groups(plan, jobs, {.disk_bytes = 1U << 30U, .memory_bytes = mebibytes << 20U}))
      sizes.push_back(group.size());
    return sizes;
  };
  EXPECT_THAT(group_sizes(1000, {1, 2}), ElementsAre(3, 1));
  EXPECT_THAT(group_sizes(300, {1, 2}), ElementsAre(2, 1, 1));
  EXPECT_THAT(group_sizes(1000, {1}), ElementsAre(1, 1, 1, 1));
}

}  // namespace
}  // namespace mitsuite
