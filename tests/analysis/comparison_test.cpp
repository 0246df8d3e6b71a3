#include "analysis/comparison.h"

#include <fmt/format.h>

#include "analysis/gate.h"
#include "report/finding_text.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

enum class Filed { as_trials, as_rounds, as_visits };

std::string rows_for(const std::string& lead, const std::vector<double>& values, Filed filed,
                     const char* direction = "higher") {
  std::string rows;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::string number = std::to_string(i + 1);
    rows += fmt::format("{},{},{},{},{}\n", lead, values[i], direction,
                        filed == Filed::as_rounds ? number : "",
                        filed == Filed::as_visits ? number : "");
  }
  return rows;
}

Estimate estimate_of(const std::vector<double>& off, const std::vector<double>& on, Filed filed,
                     const char* direction = "higher") {
  const Result result = result_of(rows_for("m,off,p,t", off, filed, direction) +
                                  rows_for("m,default,p,t", on, filed, direction));
  return compare(result).pairings.at(0).rows.at(0).estimate;
}

void expect_estimate(const Estimate& estimate, Basis basis, double relative, double low,
                     double high) {
  EXPECT_EQ(estimate.basis, basis);
  EXPECT_NEAR(estimate.relative, relative, 1e-8);
  ASSERT_TRUE(estimate.interval);
  EXPECT_NEAR(estimate.interval->low, low, 1e-8);
  EXPECT_NEAR(estimate.interval->high, high, 1e-8);
}

// The expected intervals in this file were worked out with SciPy's stats.t.interval.
TEST(Intervals, RoundsUseAPairedT) {
  expect_estimate(estimate_of({100, 102, 98, 101}, {93, 96, 90, 95}, Filed::as_rounds),
                  Basis::rounds, 0.93248782, 0.91549198, 0.94979919);
}

TEST(Intervals, VisitsUseWelch) {
  expect_estimate(estimate_of({100, 102, 98, 101}, {93, 96, 90}, Filed::as_visits), Basis::visits,
                  0.92746029, 0.86711837, 0.99200135);
}

TEST(Intervals, TrialsOfOneVisitGiveNoVerdict) {
  const Estimate estimate = estimate_of({100, 102, 98, 101}, {93, 96, 90}, Filed::as_trials);
  expect_estimate(estimate, Basis::trials, 0.92768080, 0.86731658, 0.99224629);
  EXPECT_EQ(estimate.verdict(), Verdict::unreplicated);
  EXPECT_FALSE(estimate_of({100}, {93, 94}, Filed::as_trials).interval);
}

TEST(Intervals, BelowOneIsSlowerAlsoForTimes) {
  expect_estimate(estimate_of({93, 96, 90, 95}, {100, 102, 98, 101}, Filed::as_rounds, "lower"),
                  Basis::rounds, 0.93248782, 0.91549198, 0.94979919);
}

TEST(Verdicts, FirstMatchWins) {
  const auto verdict = [](double low, double high) {
    return Estimate{1, Interval{low, high}, Basis::rounds}.verdict();
  };
  EXPECT_EQ(verdict(0.992, 0.998), Verdict::negligible);
  EXPECT_EQ(verdict(0.98, 0.998), Verdict::slower);
  EXPECT_EQ(verdict(1.001, 1.02), Verdict::faster);
  EXPECT_EQ(verdict(0.98, 1.005), Verdict::inconclusive);
  EXPECT_EQ(rounds_for_precision(0.03, 1), 38U);
}

TEST(Comparison, AnIncompleteRoundStaysOutAndIsListed) {
  const Result result = result_of(rows_for("m,off,p,t", {100, 100, 500}, Filed::as_rounds) +
                                  rows_for("m,default,p,t", {90, 90}, Filed::as_rounds));
  const Comparison comparison = compare(result);
  EXPECT_NEAR(comparison.pairings.at(0).rows.at(0).baseline_score, 100, 1e-9);
  EXPECT_THAT(left_out_sentences(comparison).at(0),
              HasSubstr("(round 3) is left out of this test"));
}

TEST(Comparison, RoundsOfTwoCampaignsAreNotPaired) {
  Result result = result_of(rows_for("m,off,p,t", {100, 101}, Filed::as_rounds) +
                            rows_for("m,default,p,t", {90, 92}, Filed::as_rounds));
  for (auto& visit : result.visits) visit.campaign = visit.configuration;
  const Comparison comparison = compare(result);
  EXPECT_EQ(comparison.pairings.at(0).rows.at(0).estimate.basis, Basis::visits);
  EXPECT_THAT(warning_sentences(comparison), Contains(HasSubstr("did not alternate")));
}

Result three_tests() {
  std::string rows = rows_for("m,default,a,t1", {90, 92, 91}, Filed::as_rounds) +
                     rows_for("m,default,a,t2", {80, 85, 81}, Filed::as_rounds) +
                     rows_for("m,default,b,t3", {100, 100, 100}, Filed::as_rounds, "lower") +
                     rows_for("m,off,b,t3", {99, 97, 101}, Filed::as_rounds, "lower");
  for (const char* lead : {"m,off,a,t1", "m,off,a,t2"})
    rows += rows_for(lead, {100, 100, 100}, Filed::as_rounds);
  return result_of(rows);
}

TEST(Summary, WeighsProfilesEquallyAndTakesItsIntervalPerRound) {
  const Result result = three_tests();
  expect_estimate(compare(result).pairings.at(0).summary.value(), Basis::rounds, 0.92461341,
                  0.90627194, 0.94332609);
}

TEST(Summary, OfEqualVisitsIsWelchOverEachVisitsMean) {
  // The geometric means of the two tests are the values of Intervals.VisitsUseWelch.
  const Result result = result_of(rows_for("m,off,a,t1", {200, 102, 49, 101}, Filed::as_visits) +
                                  rows_for("m,off,b,t2", {50, 102, 196, 101}, Filed::as_visits) +
                                  rows_for("m,default,a,t1", {93, 48, 180}, Filed::as_visits) +
                                  rows_for("m,default,b,t2", {93, 192, 45}, Filed::as_visits));
  expect_estimate(compare(result).pairings.at(0).summary.value(), Basis::visits, 0.92746029,
                  0.86711837, 0.99200135);
}

TEST(Summary, HasNoIntervalWhileOneTestHasASingleRound) {
  const Result result = result_of(rows_for("m,off,a,long", {100, 102, 98}, Filed::as_rounds) +
                                  rows_for("m,default,a,long", {93, 96, 90}, Filed::as_rounds) +
                                  rows_for("m,off,b,short", {100}, Filed::as_rounds) +
                                  rows_for("m,default,b,short", {50}, Filed::as_rounds));
  const Pairing pairing = compare(result).pairings.at(0);
  EXPECT_EQ(pairing.summarized_tests, 2U);
  EXPECT_FALSE(pairing.summary.value().interval);
  EXPECT_THAT(pairing.tests_with(finding::no_interval), ElementsAre(1));
}

TEST(Summary, LeavesOutSecondaryTests) {
  Result result = three_tests();
  result.tests.at(0).primary = result.tests.at(1).primary = false;
  const Pairing pairing = compare(result).pairings.at(0);
  EXPECT_EQ(pairing.summarized_tests, 1U);
  EXPECT_NEAR(pairing.summary->relative, std::cbrt(0.99 * 0.97 * 1.01), 1e-12);
}

TEST(Summary, TheGateLooksAtTheInterval) {
  const Result result = three_tests();  // The cost lies between 5.7% and 9.4%.
  EXPECT_EQ(check_threshold(compare(result), 10).outcome, GateOutcome::passed);
  EXPECT_EQ(check_threshold(compare(result), 7).outcome, GateOutcome::cannot_tell);
  EXPECT_EQ(check_threshold(compare(result), 5).outcome, GateOutcome::failed);
}

TEST(Groups, UseOnlyTheTestsThatAllMachinesHave) {
  const Result result = result_of(
      "a,off,p,t,100,higher\na,default,p,t,90,higher\na,off,q,u,100,higher\na,default,q,u,1,"
      "higher\n"
      "b,off,p,t,10,higher\nb,default,p,t,4,higher\n");
  const Group group = compare(result, {.group_key = GroupKey::all}).groups.at(0);
  EXPECT_EQ(group.tests, 1U);
  EXPECT_NEAR(group.relative, 0.6, 1e-12);
  EXPECT_NEAR(group.range.low, 0.4, 1e-12);
  EXPECT_NEAR(group.range.high, 0.9, 1e-12);
}

TEST(Warnings, SayWhenThePerProcessFlagCannotSwitchStibp) {
  const auto warnings_with = [](const std::string& stibp) {
    Result result = three_tests();
    for (auto& visit : result.visits) {
      visit.state.vulnerabilities = {
          {"spectre_v2", "Mitigation: Retpolines; IBPB: conditional; STIBP: " + stibp}};
      visit.state.process_flags = {{"SpeculationIndirectBranch", visit.configuration == "off"
                                                                     ? "conditional enabled"
                                                                     : "conditional disabled"}};
    }
    return warning_sentences(compare(result));
  };
  EXPECT_THAT(warnings_with("disabled"), Contains(HasSubstr("STIBP itself was not switched")));
  EXPECT_THAT(warnings_with("always-on"), Contains(HasSubstr("STIBP itself was not switched")));
  EXPECT_THAT(warnings_with("conditional"), Not(Contains(HasSubstr("STIBP"))));
}

TEST(Warnings, SayWhenNothingWasSwitchedAndWhatElseDiffers) {
  Result result = three_tests();
  for (auto& visit : result.visits) {
    visit.state.vulnerabilities = {{"meltdown", "Mitigation: PTI"}};
    visit.facts[fact::microcode] = visit.configuration == "off" ? "0x1" : "0x2";
  }
  result.tests.at(0).samples.at(0).trials.at(0).counters = {{"steal_seconds", 1},
                                                            {"user_seconds", 9}};
  EXPECT_THAT(warning_sentences(compare(result)),
              AllOf(Contains(HasSubstr("nothing was switched")),
                    Contains(HasSubstr("microcode '0x1' against '0x2'")),
                    Contains(HasSubstr("took 10% of the processor time"))));
}

}  // namespace
}  // namespace mitsuite
