#include <random>

#include "analysis/gate.h"
#include "analysis/history.h"
#include "report/finding_text.h"
#include "report/report.h"
#include "tests/support/made_up.h"
#include "tests/support/testing.h"

// A service's cost is its server's.
namespace mitsuite {
namespace {

class ServiceLimit : public ::testing::Test {
 protected:
  Result measured(const std::vector<MadeUpService>& services) const {
    MadeUpRun own = run;
    own.services = services;
    return on_two_cores(made_up({own}));
  }

  // Throughput falls by 10%, the server's time for each request costs 20%, and the p99 50%.
  Result measured(double server_cores, double load_cores, const Counters& marks = {}) const {
    return measured({{.throughput = 0.9,
                      .server_cpu = 0.8,
                      .p99 = 0.5,
                      .server_cores = server_cores,
                      .load_cores = load_cores,
                      .marks = marks}});
  }

  // Throughput falls by 30%, and the server's time for each request costs 5%.
  static MadeUpService slowed(double server_cores, double load_cores) {
    return {.throughput = 0.7,
            .server_cpu = 0.95,
            .server_cores = server_cores,
            .load_cores = load_cores};
  }

  static Result on_two_cores(Result result) {
    for (Visit& visit : result.visits) visit.facts[fact::cores] = "2";
    return result;
  }

  // One run on each day.
  SeparateInputs nights(const std::vector<std::vector<MadeUpService>>& services) const {
    std::vector<MadeUpRun> runs(services.size(), run);
    for (std::size_t i = 0; i < runs.size(); ++i) {
      runs[i].date = fmt::format("2026-11-{:02}", i + 1);
      runs[i].services = services[i];
    }
    runs.back().kernel = "6.12";
    SeparateInputs inputs = made_up_input(runs);
    inputs.result = on_two_cores(std::move(inputs.result));
    return inputs;
  }

  static void expect_change_gates(const SeparateInputs& inputs, GateOutcome outcome,
                                  GateKind kind = GateKind::change) {
    EXPECT_EQ(check_latest_runs(find_diff(inputs, {}), 5, kind).outcome, outcome);
    EXPECT_EQ(check_latest_runs(find_history(inputs, {}), 5, kind).outcome, outcome);
  }

  static void expect_answer(const Result& result, const Json& limit, double cost_percent) {
    const Comparison comparison = compare(result);
    const Json printed = Json::parse(as_json(records_of(comparison)));
    EXPECT_EQ(printed["rows"][0]["limited_by"], limit);
    EXPECT_NEAR(printed["summaries"][0]["cost_percent"], cost_percent, 0.01);
    EXPECT_EQ(printed["summaries"][0]["tests"], 1);
    for (const auto check : {check_threshold, check_each_test}) {
      EXPECT_EQ(check(comparison, cost_percent - 1).outcome, GateOutcome::failed);
      EXPECT_EQ(check(comparison, cost_percent + 1).outcome, GateOutcome::passed);
    }
  }

  MadeUpRun run{.tests = {}, .noise = 1e-5};
};

TEST_F(ServiceLimit, TheWorseFigureIsTheCostOfASaturatedServer) {
  expect_answer(measured({slowed(0.95, 0.67)}), "server", 30);
  const Result result = measured(0.95, 0.67);
  expect_answer(result, "server", 20);
  const Json busy = Json::parse(as_json(records_of(compare(result))))["rows"][0]["busy_cores"];
  EXPECT_NEAR(busy["server"], 0.95, 1e-9);
  EXPECT_NEAR(busy["load"], 0.67, 1e-9);
}

TEST_F(ServiceLimit, AServerThatWaitsLosesItsSpeedHoweverBusyAnUnsaturatedLoadIs) {
  for (const double load_cores : {0.05, 0.32, 0.34, 0.7})
    expect_answer(measured({slowed(0.1, load_cores)}), nullptr, 30);
  EXPECT_THAT(comparison_table(compare(measured({slowed(0.1, 0.7)}))),
              HasSubstr("the score is clearly worse"));
}

TEST_F(ServiceLimit, AnIdleServerIsNotTheLimitAndItsTimeIsNotDropped) {
  expect_answer(measured({{.server_cpu = 0.7, .server_cores = 0.05, .load_cores = 0.01}}), nullptr,
                30);
}

TEST_F(ServiceLimit, TheSpeedOfASaturatedLoadIsSetAside) {
  const Result result = measured({slowed(0.58, 0.93)});
  expect_answer(result, "load", 5);
  EXPECT_THAT(comparison_table(compare(result)), HasSubstr("load generator was the limit"));
}

TEST_F(ServiceLimit, ASaturatedLoadThatWaitsMoreOnTheSlowerSideHidesNothing) {
  MadeUpService service = slowed(0.05, 0.99);
  service.idling = 0.12;
  expect_answer(measured({service}), nullptr, 30);
}

TEST_F(ServiceLimit, OnOneCoreTheSpeedIsSetAsideUnlessTheCoreIdlesMore) {
  MadeUpService service = slowed(0.4, 0.2);
  service.layout = Layout::one_core;
  expect_answer(measured({service}), "load", 5);
  service.idling = 0.25;
  expect_answer(measured({service}), nullptr, 30);
}

TEST_F(ServiceLimit, AtAFixedRateTheWorseOfLatencyAndServersTimeIsTheCost) {
  MadeUpService service{
      .server_cpu = 0.8, .server_cores = 0.3, .load_cores = 0.1, .marks = {{fixed_rate_mark, 1}}};
  expect_answer(measured({service}), "rate", 20);
  service.p99 = 0.5;
  expect_answer(measured({service}), "rate", 50);
}

TEST_F(ServiceLimit, AThroughputThatWasHeldAtARateIsNoCost) {
  Result result = measured({{.throughput = 0.5,
                             .server_cpu = 0.8,
                             .server_cores = 0.3,
                             .marks = {{fixed_rate_mark, 1}}}});
  result.tests.at(0).primary = true;
  expect_answer(result, "rate", 20);
}

TEST_F(ServiceLimit, ALoadCompetesForAFullMachineUnlessItIsPinned) {
  MadeUpService service = slowed(1.2, 0.7);
  service.marks = {{busiest_thread_seconds, 0.3}, {load_threads_count, 4}};
  expect_answer(measured({service}), "load", 5);
  service.marks[pinned_mark] = 1;
  expect_answer(measured({service}), nullptr, 30);
}

TEST_F(ServiceLimit, ARemoteLoadIsJudgedByItsTimeOnItsOwnMachine) {
  expect_answer(measured(0.5, 0.01, {{remote_cpu_seconds, 0.95}}), "load", 20);
}

TEST_F(ServiceLimit, OnlyTheWholeMachinesSpeedTellsWhereTheSidesDifferInProcessors) {
  const auto without_smt = [](Result result) {
    for (Visit& visit : result.visits) {
      if (visit.configuration == "off") visit.facts[fact::cores] = "4";
    }
    return result;
  };
  expect_answer(without_smt(measured(0.58, 0.93)), "load", 10);
  const Result on_one_core =
      without_smt(measured({{.server_cores = 0.6, .load_cores = 0.4, .layout = Layout::one_core}}));
  EXPECT_EQ(check_threshold(compare(on_one_core), 5).outcome, GateOutcome::cannot_tell);
  EXPECT_THAT(comparison_table(compare(on_one_core)), HasSubstr("--layout whole-machine"));
}

TEST_F(ServiceLimit, AResultWithoutTheRecordRestsOnThroughput) {
  expect_answer(measured(0, 0), nullptr, 10);
}

TEST_F(ServiceLimit, ASaturatedLoadThatCountsNoRequestsPassesNoGate) {
  Result result = measured({{.server_cores = 0.1, .load_cores = 0.95}});
  result.tests.at(2).samples.pop_back();
  EXPECT_EQ(check_threshold(compare(result), 5).outcome, GateOutcome::cannot_tell);
}

TEST_F(ServiceLimit, AGateDoesNotPassWhileTheOtherFigureLeavesRoomForALoss) {
  run.noise = 0.002;
  const Result result = measured({{.server_cores = 0.95, .load_cores = 0.1, .cpu_noise = 50}});
  const Comparison comparison = compare(result);
  ASSERT_LT(comparison.pairings.at(0).rows.at(0).estimate.margin(), 0.01);
  EXPECT_EQ(check_threshold(comparison, 2).outcome, GateOutcome::cannot_tell);
  EXPECT_EQ(check_each_test(comparison, 2).outcome, GateOutcome::cannot_tell);
}

TEST_F(ServiceLimit, AServiceIsOneFigureOverMachinesWithDifferentLimits) {
  run.services = {{.throughput = 0.9, .server_cpu = 0.9, .server_cores = 0.95, .load_cores = 0.1}};
  MadeUpRun other = run;
  other.machine = "epyc";
  other.services = {{.server_cpu = 0.9, .server_cores = 0.5, .load_cores = 0.95}};
  const Result result = made_up({run, other});
  const std::vector<TestFigure> figures = compare(result).overview.value().tests;
  ASSERT_EQ(figures.size(), 1U);
  EXPECT_EQ(figures[0].figure.machines, 2U);
  EXPECT_NEAR(figures[0].figure.estimate.relative, 0.9, 1e-4);
}

TEST_F(ServiceLimit, AChangeOfWhatLimitsAServiceIsNoChangeOfItsCost) {
  const MadeUpService by_server{
      .throughput = 0.9, .server_cpu = 0.9, .server_cores = 0.95, .load_cores = 0.1};
  const MadeUpService by_load{.server_cpu = 0.9, .server_cores = 0.5, .load_cores = 0.95};
  const std::vector<std::pair<MadeUpService, MadeUpService>> pairs = {
      {by_server, by_load},
      {slowed(0.1, 0.34), slowed(0.1, 0.32)},
      {slowed(0.1, 0.86), slowed(0.1, 0.84)}};
  for (const auto& [first, second] : pairs) {
    expect_change_gates(nights({{first}, {first}, {second}}), GateOutcome::passed);
    expect_change_gates(nights({{second}, {second}, {first}}), GateOutcome::passed);
  }
}

TEST_F(ServiceLimit, DiffAndHistorySeeANewLossInEitherFigure) {
  const MadeUpService usual{.server_cores = 0.1, .load_cores = 0.5};
  MadeUpService waits = usual;
  waits.throughput = 0.7;
  MadeUpService works = usual;
  works.server_cpu = 0.7;
  MadeUpService both = waits;
  both.server_cpu = 0.85;
  for (const auto& [before, after] : {std::pair(usual, waits), {usual, works}, {waits, both}}) {
    const SeparateInputs inputs = nights({{before}, {before}, {after}});
    expect_change_gates(inputs, GateOutcome::failed);
    expect_change_gates(inputs, GateOutcome::failed, GateKind::speed);
  }
}

class CheckedLayout : public ServiceLimit {
 protected:
  // The server pays 8% on one core.
  static std::vector<MadeUpService> paying_on_the_whole_machine(double relative) {
    return {
        {.server_cpu = 0.92, .server_cores = 0.6, .load_cores = 0.4, .layout = Layout::one_core},
        {.name = "Redis GET (whole machine)",
         .server_cpu = relative,
         .server_cores = 0.6,
         .load_cores = 0.95,
         .checks = "Redis GET"}};
  }
};

TEST_F(CheckedLayout, TheWholeMachineIsOneLineUnlessItClearlyPaysMore) {
  const Result alike = measured(paying_on_the_whole_machine(0.95));
  expect_answer(alike, "load", 8);
  EXPECT_THAT(comparison_table(compare(alike), {.columns = 200}),
              HasSubstr("8% on one core, and 5%"));
  const Result dearer = measured(paying_on_the_whole_machine(0.8));
  expect_answer(dearer, "load", 20);
  const Json printed = Json::parse(as_json(records_of(compare(dearer))));
  EXPECT_EQ(printed["summaries"][0]["layout_check"]["whole_machine_pays_more"], true);
  EXPECT_EQ(printed["rows"][0]["layout"], "one-core");
  EXPECT_EQ(printed["rows"][3]["layout"], "whole-machine");
}

TEST_F(CheckedLayout, DiffAndHistoryFollowTheLayoutThatGivesTheCost) {
  const auto alike = paying_on_the_whole_machine(0.92);
  const auto dearer = paying_on_the_whole_machine(0.8);
  expect_change_gates(nights({alike, alike, dearer}), GateOutcome::failed);
  expect_change_gates(nights({dearer, dearer, alike}), GateOutcome::passed);
}

class ServiceTrend : public ServiceLimit {
 protected:
  // Each visit gets these trials, as factors of its score.
  Result with_trials(const std::vector<double>& factors, double server_cores = 0.95) const {
    Result result = measured(server_cores, 0.1);
    for (Sample& sample : result.tests.at(0).samples) {
      const Outcome first = std::exchange(sample.trials, {}).at(0);
      for (const double factor : factors)
        sample.trials.emplace_back(first).value = first.value.value() * factor;
    }
    return result;
  }

  static bool warns(const Result& result) {
    const bool compare_warns = contains(join(warning_sentences(compare(result))), "not settled");
    EXPECT_EQ(contains(join(warning_sentences(list_scores(result))), "not settled"), compare_warns);
    return compare_warns;
  }
};

TEST_F(ServiceTrend, TrialsThatRiseOrFallWithinTheirVisitsAreWarnedOf) {
  EXPECT_TRUE(warns(with_trials({1, 1.05, 1.11})));
  EXPECT_TRUE(warns(with_trials({1, 0.95, 0.89})));
}

TEST_F(ServiceTrend, NoiseASlightDriftAndAJobWithoutAServerAreNot) {
  EXPECT_FALSE(warns(with_trials({1, 1.2, 0.99})));
  EXPECT_FALSE(warns(with_trials({1, 1.01, 1.02})));
  EXPECT_FALSE(warns(with_trials({1, 1.05, 1.11}, 0)));
}

TEST_F(ServiceTrend, NoiseAloneRarelyLooksLikeOne) {
  std::mt19937 random(1);  // NOLINT(cert-msc51-cpp)
  std::lognormal_distribution<double> noise(0, 0.08);
  int warnings = 0;
  for (int study = 0; study < 300; ++study) {
    Result result = with_trials({1, 1, 1, 1});
    for (Sample& sample : result.tests.at(0).samples) {
      for (Outcome& trial : sample.trials) trial.value = trial.value.value() * noise(random);
    }
    warnings += contains(join(warning_sentences(compare(result))), "not settled") ? 1 : 0;
  }
  EXPECT_LE(warnings, 4);
}

TEST_F(ServiceTrend, AWarmUpMustRunOutInHalfOfASidesVisits) {
  Result result = measured(0.95, 0.1);
  result.tests.at(0).samples.at(0).trials.at(0).counters[unsettled_mark] = 1;
  EXPECT_FALSE(warns(result));
  EXPECT_TRUE(warns(measured(0.95, 0.1, {{unsettled_mark, 1}})));
}

}  // namespace
}  // namespace mitsuite
