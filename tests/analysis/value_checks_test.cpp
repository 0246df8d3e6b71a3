#include <fmt/format.h>

#include "analysis/gate.h"
#include "pooling/failed_trials.h"
#include "pooling/result_editor.h"
#include "report/finding_text.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// One test, "t", with one trial a side in each round.
Result rounds_of(const std::vector<double>& off, const std::vector<double>& on) {
  std::string rows;
  for (std::size_t i = 0; i < off.size(); ++i) {
    rows += fmt::format("m,off,p,t,{},higher,{}\n", off[i], i + 1);
    rows += fmt::format("m,default,p,t,{},higher,{}\n", on[i], i + 1);
  }
  return result_of(rows);
}

Words warnings_of(const Result& result) { return warning_sentences(compare(result)); }

Verdict verdict_of(const Result& result) {
  return compare(result).pairings.at(0).summary.value().verdict();
}

TEST(ValueChecks, OrdinaryAndNoisyValuesGiveNoWarning) {
  EXPECT_THAT(warnings_of(rounds_of({100, 102, 98, 101}, {93, 96, 90, 95})), IsEmpty());
  EXPECT_THAT(warnings_of(rounds_of({100, 160, 70, 120}, {93, 55, 130, 80})), IsEmpty());
  EXPECT_THAT(warnings_of(rounds_of({100, 100, 100}, {93, 96, 90})), IsEmpty());
}

TEST(NoSpread, TheVerdictGoesNoFurtherThanRoundingAllows) {
  EXPECT_EQ(verdict_of(rounds_of({4, 4, 4}, {3, 3, 3})), Verdict::inconclusive);
  EXPECT_EQ(verdict_of(rounds_of({3, 3, 3}, {3, 3, 3})), Verdict::inconclusive);
  EXPECT_EQ(verdict_of(rounds_of({0.04, 0.04}, {0.03, 0.03})), Verdict::inconclusive);
  EXPECT_EQ(verdict_of(rounds_of({4.01, 4.01}, {3, 3})), Verdict::slower);
  EXPECT_EQ(verdict_of(rounds_of({12345, 12345}, {12345, 12345})), Verdict::negligible);
}

TEST(NoSpread, IsWarnedOfForCopiedSidesAndForOneCoarseSide) {
  const auto warns = Contains(HasSubstr("'t' have no spread"));
  EXPECT_THAT(warnings_of(rounds_of({101.5, 99.2, 103.1}, {101.5, 99.2, 103.1})), warns);
  EXPECT_THAT(warnings_of(rounds_of({3, 3, 3, 3, 3, 3}, {30, 31, 30, 31, 30, 30})), warns);
}

TEST(WildValues, AreNamedOnEitherSideAndInEitherDirection) {
  EXPECT_THAT(warnings_of(rounds_of({100, 10.1, 99, 101}, {93, 96, 90, 95})),
              ElementsAre(HasSubstr("under off: 10.1 in round 2")));
  EXPECT_THAT(warnings_of(rounds_of({100, 101, 99}, {93, 92, 280})),
              ElementsAre(HasSubstr("under default: 280 in round 3")));
  EXPECT_THAT(warnings_of(rounds_of({100, 101}, {930, 92})),
              ElementsAre(HasSubstr("under default: 930 in round 1")));
  EXPECT_THAT(warnings_of(rounds_of({100, 101, 99, 100, 102}, {93, 500, 92, 900, 94})),
              ElementsAre(HasSubstr("900 in round 4 (and 1 more)")));
}

TEST(WildValues, ARoundThatSlowedBothSidesIsNone) {
  EXPECT_THAT(warnings_of(rounds_of({100, 41, 99, 101}, {93, 37, 90, 95})), IsEmpty());
}

TEST(WildValues, MeasuredOnesShareAWarningThatBlamesNoTypist) {
  Result result = rounds_of({100, 101, 99, 101}, {93, 37, 90, 95});
  for (auto& sample : result.tests.front().samples) sample.trials.front().seconds = 1;
  result.tests.push_back(result.tests.front());
  result.tests.back().name = "u";
  EXPECT_THAT(warnings_of(result),
              ElementsAre(AllOf(HasSubstr("So has 'u'"), Not(HasSubstr("typing")))));
}

TEST(WildValues, AreFoundAmongTheTrialsOfOneVisit) {
  const Result result = result_of(
      "m,off,p,t,100,higher\nm,off,p,t,101,higher\nm,off,p,t,99,higher\n"
      "m,default,p,t,90,higher\nm,default,p,t,0.91,higher\nm,default,p,t,89,higher\n");
  EXPECT_THAT(warnings_of(result), Contains(HasSubstr("under default: 0.91")));
}

TEST(ImplausibleRatios, AreQuestionedUnlessProtectionsCanExplainThem) {
  const auto asks = Contains(HasSubstr("same units"));
  EXPECT_THAT(warnings_of(rounds_of({120, 123}, {1.9, 2.0})), asks);
  EXPECT_THAT(warnings_of(rounds_of({120, 123}, {40, 42})), IsEmpty());
  Result tenfold = rounds_of({120, 123}, {11.5, 11.9});
  EXPECT_THAT(warnings_of(tenfold), asks);
  for (auto& sample : tenfold.tests.front().samples) sample.trials.front().seconds = 1;
  EXPECT_THAT(warnings_of(tenfold), IsEmpty());
}

// The work of off and default in round 1, then in round 2.
Words warnings_for_work(const std::vector<WorkIdentity>& work) {
  Result result = rounds_of({100, 102}, {93, 96});
  for (std::size_t i = 0; i < work.size(); ++i)
    result.tests.front().samples.at(i).trials.front().work = work[i];
  return warnings_of(result);
}

TEST(DifferentWork, NamesTheTestThePartAndThePlace) {
  const WorkIdentity here = {{folder_part, "1"}, {"./bench", "1"}, {profile_part, "1"}};
  const auto changed = [&](const std::string& part) {
    WorkIdentity work = here;
    work[part] = "2";
    return work;
  };
  EXPECT_THAT(warnings_for_work({here, changed(folder_part), here, changed(folder_part)}),
              ElementsAre(HasSubstr("'t' did different work between off and default: the command "
                                    "ran in another folder")));
  EXPECT_THAT(warnings_for_work({here, here, changed("./bench"), changed("./bench")}),
              ElementsAre(HasSubstr("within off: the script './bench' was edited"),
                          HasSubstr("within default: the script './bench' was edited")));
  EXPECT_THAT(warnings_for_work({here, here, here, changed(profile_part)}),
              Contains(HasSubstr("within default: the profile's files were edited")));
}

TEST(DifferentWork, AnUnknownPartIsNoDifference) {
  const WorkIdentity folder = {{folder_part, "1"}};
  const WorkIdentity more = {{folder_part, "1"}, {"./bench", "1"}};
  EXPECT_THAT(warnings_for_work({{}, folder, more, {}}), IsEmpty());
}

// Two jobs over three rounds. The readings of "flaky" are named, and it fails where `fails` says.
Result with_flaky_job(const std::function<bool(const Visit&)>& fails) {
  Result result;
  ResultEditor editor(result);
  for (int i = 0; i < 6; ++i) {
    const Visit visit{.id = std::to_string(i),
                      .machine = "m",
                      .configuration = i % 2 == 0 ? "off" : "default",
                      .round = 1 + i / 2};
    editor.add_visit(visit);
    const Trial good{.visit = visit.id,
                     .readings = {{.name = "read", .value = 1000.0 + i * i, .unit = "tps"}}};
    const Trial failed{.visit = visit.id, .error = "it crashed"};
    editor.add_trial({.profile = "steady", .name = "steady"}, good, "1");
    editor.add_trial({.profile = "flaky", .name = "flaky"}, fails(visit) ? failed : good, "1");
  }
  file_failed_trials_with_their_jobs(result);
  return result;
}

GateOutcome gate_outcome(const Result& result) {
  return check_threshold(compare(result), 20).outcome;
}

TEST(Gate, CannotTellWhenAJobAlwaysFailsOnOneSideOrBoth) {
  const auto under_default = [](const Visit& visit) { return visit.configuration == "default"; };
  EXPECT_EQ(gate_outcome(with_flaky_job(under_default)), GateOutcome::cannot_tell);
  EXPECT_EQ(gate_outcome(with_flaky_job([](const Visit&) { return true; })),
            GateOutcome::cannot_tell);
}

TEST(Gate, PassesWhenAJobFailsOnlyOnce) {
  EXPECT_EQ(gate_outcome(with_flaky_job([](const Visit& visit) { return visit.id == "3"; })),
            GateOutcome::passed);
}

TEST(Gate, CannotTellForAConfigurationWithNoTrialsUnlessItWasDropped) {
  Result result = with_flaky_job([](const Visit&) { return false; });
  result.visits.push_back({.id = "x", .machine = "m", .configuration = "no-pti", .round = 1});
  EXPECT_EQ(gate_outcome(result), GateOutcome::cannot_tell);
  result.visits.back().dropped = true;
  EXPECT_EQ(gate_outcome(result), GateOutcome::passed);
}

TEST(Gate, IgnoresASecondaryTestThatLacksASide) {
  Result result = with_flaky_job([](const Visit& visit) { return visit.configuration == "off"; });
  for (auto& test : result.tests) test.primary = test.profile == "steady";
  EXPECT_EQ(gate_outcome(result), GateOutcome::passed);
}

}  // namespace
}  // namespace mitsuite
