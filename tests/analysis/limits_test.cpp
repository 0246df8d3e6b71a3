#include <random>

#include "analysis/gate.h"
#include "report/report.h"
#include "report/warning_text.h"
#include "tests/support/made_up.h"
#include "tests/support/testing.h"

// A service's cost is its server's.
namespace mitsuite {
namespace {

// Throughput falls by 10%, and the server's time for each request costs 20%.
class ServiceLimit : public ::testing::Test {
 protected:
  static constexpr double by_throughput = 10;
  static constexpr double by_server_cpu = 20;

  Result measured(double server_cores, double load_cores, const Counters& marks = {}) const {
    MadeUpRun own = run;
    own.services = {{.throughput = 0.9,
                     .server_cpu = 0.8,
                     .p99 = 0.5,
                     .server_cores = server_cores,
                     .load_cores = load_cores,
                     .marks = marks}};
    Result result = made_up({own});
    for (Visit& visit : result.visits) visit.facts[fact::cores] = "2";
    return result;
  }

  static void expect_answer(const Result& result, const Json& limit, double cost_percent) {
    const Json printed = Json::parse(comparison_json(compare(result)));
    EXPECT_EQ(printed["rows"][0]["limited_by"], limit);
    EXPECT_NEAR(printed["summaries"][0]["cost_percent"], cost_percent, 0.01);
    EXPECT_EQ(printed["summaries"][0]["tests"], 1);
  }

  static CostFigure figure_of(const Result& result) {
    return compare(result).pairings.at(0).limits.at(0).figure;
  }

  MadeUpRun run{.tests = {}, .noise = 1e-5};
};

TEST_F(ServiceLimit, ThroughputGivesTheCostOfASaturatedServer) {
  const Result result = measured(0.95, 0.67);
  expect_answer(result, "server", by_throughput);
  const Json busy = Json::parse(comparison_json(compare(result)))["rows"][0]["busy_cores"];
  EXPECT_NEAR(busy["server"], 0.95, 1e-9);
  EXPECT_NEAR(busy["load"], 0.67, 1e-9);
}

TEST_F(ServiceLimit, AServerThatWaitsForItsDiskIsTheLimitToo) {
  expect_answer(measured(0.2, 0.1), "server", by_throughput);
}

TEST_F(ServiceLimit, TheServersTimeGivesTheCostUnderASaturatedLoad) {
  const Result result = measured(0.58, 0.93);
  expect_answer(result, "load", by_server_cpu);
  EXPECT_THAT(comparison_table(compare(result)), HasSubstr("load generator was the limit"));
}

TEST_F(ServiceLimit, TheServersTimeGivesTheCostAtAFixedRate) {
  expect_answer(measured(0.3, 0.1, {{fixed_rate_mark, 1}}), "rate", by_server_cpu);
}

TEST_F(ServiceLimit, APollingServerAtAFixedRateIsJudgedByItsLatency) {
  const Result result = measured(1, 0.1, {{fixed_rate_mark, 1}});
  EXPECT_EQ(figure_of(result), CostFigure::polling_server);
  expect_answer(result, "rate", 50);
}

TEST_F(ServiceLimit, AThroughputThatWasHeldAtARateIsNoCost) {
  Result result = measured(1, 0.1, {{fixed_rate_mark, 1}});
  result.tests.at(0).primary = true;
  expect_answer(result, "rate", 50);
}

TEST_F(ServiceLimit, ALoadCompetesForAFullMachineUnlessItIsPinned) {
  Counters marks = {{busiest_thread_seconds, 0.3}, {load_threads_count, 4}};
  expect_answer(measured(1.2, 0.7, marks), "load", by_server_cpu);
  marks[pinned_mark] = 1;
  expect_answer(measured(1.2, 0.7, marks), "server", by_throughput);
}

TEST_F(ServiceLimit, ARemoteLoadIsJudgedByItsTimeOnItsOwnMachine) {
  expect_answer(measured(0.5, 0.01, {{remote_cpu_seconds, 0.95}}), "load", by_server_cpu);
}

TEST_F(ServiceLimit, TheServerMustBeTheLimitOnBothSides) {
  Result result = measured(0.95, 0.67);
  for (Sample& sample : result.tests.at(0).samples) {
    if (result.visits[sample.visit].configuration == "off")
      sample.trials.at(0).counters[busiest_thread_seconds] = 0.6;
  }
  expect_answer(result, "load", by_server_cpu);
}

TEST_F(ServiceLimit, OnlyThroughputTellsWhereTheSidesDifferInProcessors) {
  Result result = measured(0.58, 0.93);
  for (Visit& visit : result.visits) {
    if (visit.configuration == "off") visit.facts[fact::cores] = "4";
  }
  EXPECT_EQ(figure_of(result), CostFigure::unequal_processors);
  expect_answer(result, "load", by_throughput);
}

TEST_F(ServiceLimit, AResultWithoutTheRecordRestsOnThroughput) {
  expect_answer(measured(0, 0), nullptr, by_throughput);
}

TEST_F(ServiceLimit, TheGatesFollowTheFigureThatGivesTheCost) {
  for (const auto& [result, outcome] : {std::pair(measured(0.95, 0.67), GateOutcome::passed),
                                        {measured(0.58, 0.93), GateOutcome::failed}}) {
    const Comparison comparison = compare(result);
    EXPECT_EQ(check_threshold(comparison, 15).outcome, outcome);
    EXPECT_EQ(check_each_test(comparison, 15).outcome, outcome);
  }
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

TEST_F(ServiceLimit, ADiffUsesOneFigureBeforeAndAfter) {
  run.services = {{.throughput = 0.9, .server_cpu = 0.9, .server_cores = 0.95, .load_cores = 0.1}};
  MadeUpRun later = run;
  later.date = "2026-12-01";
  later.kernel = "6.12";
  later.services = {{.server_cpu = 0.9, .server_cores = 0.5, .load_cores = 0.95}};
  const SeparateInputs inputs = made_up_input({run, later});
  EXPECT_NEAR(find_diff(inputs, {}).overall.cost.value().change.relative, 1, 1e-4);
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
