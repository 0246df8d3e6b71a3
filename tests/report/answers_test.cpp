#include "report/answers.h"

#include <fmt/format.h>

#include "analysis/gate.h"
#include "report/phrases.h"
#include "report/report.h"
#include "tests/support/made_up.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// The headline, and then "topic: sentences".
std::string answers_to(const Result& result) {
  const Answers answers = comparison_answers(compare(result));
  std::string text = answers.headline + "\n";
  for (const auto& [name, sentences, need] : answers.topics)
    text += name + ": " + join(sentences, " ") + "\n";
  return text;
}

// Half are caches and half databases. cache07 pays twice as much as its like.
Result fleet_with_two_roles(int machines) {
  std::vector<MadeUpRun> runs;
  for (int i = 0; i < machines / 2; ++i) {
    runs.push_back({.machine = fmt::format("cache{:02}", i),
                    .tests = {{"Redis", i == 7 ? 0.72 : 0.86}},
                    .noise = 1e-5});
    runs.push_back(
        {.machine = fmt::format("db{:02}", i), .tests = {{"MySQL", 0.95}}, .noise = 1e-5});
  }
  return made_up(runs);
}

TEST(Answers, NameTheServiceAndWhatItsCostMeansInHosts) {
  const Result result =
      made_up({{.tests = {{"Redis", 0.86}, {"build time", 0.98}}, .noise = 1e-5}});
  EXPECT_THAT(
      answers_to(result),
      AllOf(HasSubstr("The protections cost 8.2% on xeon (95% interval: 8.2% to 8.2%). Redis pays "
                      "most, at 14%.\n"),
            HasSubstr("Redis needs 16.3% more hosts."), Not(HasSubstr("Missing")),
            HasSubstr("Measured: 2026-11-02. By rebooting"), HasSubstr("as with mitigations=off")));
}

TEST(Answers, TiesAreNotRanked) {
  const MadeUpRun run{.tests = {{"Redis", 0.9}, {"nginx", 0.901}},
                      .sides = {{"off", 0}, {"default", 1}, {"no-pti", 0.5}, {"no-verw", 0.5}}};
  MadeUpRun twin = run;
  twin.machine = "twin";
  EXPECT_THAT(answers_to(made_up({run, twin})),
              AllOf(Not(HasSubstr("pays most")), Not(HasSubstr("costliest")),
                    HasSubstr("None clearly pays more than another")));
}

TEST(Answers, AnExtraProtectionIsNamedAndCalledOne) {
  Result result = made_up({{.sides = {{"default", 0}, {"ssbd", 1}}}});
  result.baseline = "default";
  for (Visit& visit : result.visits) {
    visit.state.process_flags["Speculation_Store_Bypass"] =
        visit.configuration == "ssbd" ? "thread mitigated" : "thread vulnerable";
    visit.quick = true;
  }
  EXPECT_THAT(answers_to(result),
              AllOf(StartsWith("Speculative Store Bypass Disable, an extra protection, costs"),
                    HasSubstr("--quick has small data")));
  EXPECT_THAT(comparison_html(compare(result)), HasSubstr("<title>Speculative Store Bypass"));
  for (Visit& visit : result.visits)
    visit.configuration = replace_all(visit.configuration, "ssbd", "mine");
  EXPECT_THAT(answers_to(result), HasSubstr("They differ in: Speculative Store Bypass."));
}

TEST(Answers, MissingIsSilentOnWhatTheAnswerDoesNotNeed) {
  Result result = made_up({{.tests = {{"Redis", 0.9}, {"errors", 1}}}});
  result.tests.at(1).direction = Direction::none;
  EXPECT_THAT(answers_to(result), HasSubstr("Missing: xeon: default, errors"));
  result.tests.at(1).primary = false;
  EXPECT_THAT(answers_to(result), Not(HasSubstr("Missing")));
}

TEST(Answers, AFleetGetsAFigureForEachServiceAndItsOutlierNamed) {
  const Result result = fleet_with_two_roles(200);
  const std::string text = answers_to(result);
  EXPECT_THAT(text, HasSubstr("cache07 stands out: 28% for Redis, where 14% is typical."));
  EXPECT_LT(text.size(), 1000U);
  const Json redis = Json::parse(as_json(records_of(compare(result))))["by_test"][0];
  EXPECT_EQ(redis["test"], "Redis");
  EXPECT_EQ(redis["machines"], 100);
  EXPECT_EQ(redis["worst_machine"], "cache07");
  EXPECT_NEAR(redis["relative"], std::pow(0.86, 0.99) * std::pow(0.72, 0.01), 1e-4);
  EXPECT_NEAR(redis["range"][0], 0.72, 1e-4);
}

TEST(Answers, EmulatedMachinesShareNoFigureWithRealOnesAndGetNoCapacity) {
  Result result = made_up({{.machine = "real", .noise = 1e-5},
                           {.machine = "qemu", .tests = {{"Redis", 0.2}}, .noise = 1e-5}});
  for (Visit& visit : result.visits) visit.emulated = visit.machine == "qemu";
  EXPECT_THAT(answers_to(result), AllOf(HasSubstr("The protections cost 8% on real ("),
                                        HasSubstr("on qemu (emulated): 80% slower")));
  for (Visit& visit : result.visits) visit.emulated = true;
  EXPECT_THAT(answers_to(result), Not(HasSubstr("Capacity")));
}

TEST(Answers, EachProtectionGetsItsGainAndTheExpensiveOneComesFirstInEachTest) {
  const Result result =
      made_up({{.tests = {{"Redis", 0.8}},
                .sides = {{"off", 0}, {"default", 1}, {"no-pti", 0.25}, {"no-verw", 1}},
                .noise = 1e-4}});
  const std::string table = comparison_table(compare(result));
  EXPECT_THAT(table, AllOf(ContainsRegex("no-pti +gives back 18.2%"),
                           ContainsRegex("no-verw +within 1%"), ContainsRegex("- pti +\\+15.4%")));
  EXPECT_LT(table.find("\n- pti "), table.find("\n- verw "));
}

TEST(Answers, WhereNothingWasSwitchedNoCostIsCalledThatOfTheProtections) {
  Result result = made_up({{}});
  for (Visit& visit : result.visits) visit.state = result.visits.front().state;
  EXPECT_THAT(answers_to(result), Not(HasSubstr("The protections cost")));
}

TEST(Answers, ManyUnreplicatedTestsThatAgreeAreSaidToDoSo) {
  MadeUpRun run{.tests = {}, .rounds = 1};
  for (int i = 0; i < 36; ++i) run.tests[std::to_string(i)] = 0.9;
  EXPECT_THAT(answers_to(made_up({run})), AllOf(HasSubstr("cost about"), HasSubstr("Not confirmed"),
                                                HasSubstr("36 of the 36")));
}

TEST(Answers, SystemCallsEndInASentence) {
  Result result = made_up({{.tests = {{"Redis", 0.8}, {"build time", 0.99}}, .noise = 1e-5}});
  for (mitsuite::Test& test : result.tests) {
    for (Sample& sample : test.samples)
      sample.trials[0].counters[system_call_rate] = test.name == "Redis" ? 250'000 : 100;
  }
  EXPECT_THAT(answers_to(result),
              HasSubstr("The tests with more calls pay more. If calls are the whole cost of Redis, "
                        "each takes about 1000 ns longer."));
}

TEST(Answers, SystemCallsOfOneRoundShowNothingEitherWay) {
  Result result = made_up({{.tests = {{"Redis", 0.5}}, .rounds = 1}});
  for (Sample& sample : result.tests[0].samples) sample.trials[0].counters[system_call_rate] = 1000;
  EXPECT_THAT(answers_to(result), HasSubstr("does not show what a system call costs"));
}

TEST(Answers, HistoryDoesNotCountOneMachineTwice) {
  MadeUpRun first{.sides = {{"off", 0}, {"default", 1}, {"lean", 0.5}}};
  MadeUpRun second = first;
  second.date = "2026-11-03";
  const SeparateInputs inputs = made_up_input({first, second});
  EXPECT_THAT(history_table(find_history(inputs, {})), HasSubstr("of 2 comparisons"));
}

TEST(Answers, AnOpenRowSaysWhatIsKnown) {
  const auto between = [](double low, double high) {
    return Estimate{
        .relative = std::sqrt(low * high), .interval = Interval{low, high}, .basis = Basis::rounds};
  };
  EXPECT_EQ(verdict_text(between(0.962, 1.02)), "unclear, at most 4%");
  EXPECT_EQ(verdict_text(between(0.8, 1.02), Wording::latency), "unclear, at most 25%");
  EXPECT_EQ(verdict_text(between(1e-5, 1e4)), "too noisy to tell");
  EXPECT_EQ(cost_range_text(Interval{1e-5, 1e4}), "very wide");
  EXPECT_EQ(cost_range_text(Interval{0.05, 0.6}), "+40.0% to +95.0%") << "beside 'slower'";
  EXPECT_EQ(cost_text(1000), "1000x faster");
}

TEST(EachTestGate, CatchesOneCostlyTestThatTheSummaryHides) {
  const Result result = made_up({{.tests = {{"Redis", 0.86}, {"build time", 0.99}}}});
  const Comparison comparison = compare(result);
  EXPECT_EQ(check_threshold(comparison, 10).outcome, GateOutcome::passed);
  EXPECT_EQ(check_each_test(comparison, 10).outcome, GateOutcome::failed);
  EXPECT_EQ(check_each_test(comparison, 14).outcome, GateOutcome::cannot_tell);
  EXPECT_EQ(check_each_test(comparison, 20).outcome, GateOutcome::passed);
}

TEST(Gate, CannotTellFromEmulatedNumbers) {
  Result result = result_of(
      "m,off,p,t,100,higher,1,\nm,default,p,t,50,higher,1,\n"
      "m,off,p,t,101,higher,2,\nm,default,p,t,50.4,higher,2,\n");
  const auto outcome_at = [&](double percent) {
    return check_threshold(compare(result, {}), percent).outcome;
  };
  EXPECT_EQ(outcome_at(5), GateOutcome::failed);
  for (Visit& visit : result.visits) visit.emulated = true;
  EXPECT_EQ(outcome_at(5), GateOutcome::cannot_tell);
  EXPECT_EQ(outcome_at(90), GateOutcome::cannot_tell);
}

}  // namespace
}  // namespace mitsuite
