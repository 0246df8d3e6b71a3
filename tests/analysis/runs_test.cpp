#include "pooling/runs.h"

#include <fmt/format.h>

#include "formats/phoronix/result_xml.h"
#include "merge/merge.h"
#include "report/finding_text.h"
#include "report/gate_text.h"
#include "report/report.h"
#include "tests/support/made_up.h"
#include "tests/support/testing.h"
#include "upload/shared_result.h"

// Which runs belong together, and which are current.
namespace mitsuite {
namespace {

class Nights : public ::testing::Test {
 protected:
  MadeUpRun& add(double cost, const std::string& machine = "xeon") {
    ++day;
    return runs.emplace_back(MadeUpRun{.machine = machine,
                                       .date = fmt::format("2025-03-{:02}", day),
                                       .tests = {{"Redis", 1 - cost / 100}},
                                       .noise = 0.002,
                                       .rounds = 4});
  }

  // As `run` stores it, and as it is read again.
  Result stored() const {
    Result result = made_up(runs);
    int order = 0;
    for (Visit& visit : result.visits) visit.order = ++order;
    return read_result_xml(write_result_xml(result), "stored");
  }

  static std::vector<Input> as_inputs(const std::vector<Result>& results) {
    std::vector<Input> inputs;
    inputs.reserve(results.size());
    for (const Result& result : results) inputs.push_back({std::to_string(inputs.size()), result});
    return inputs;
  }
  SeparateInputs apart(const std::vector<Result>& results) {
    return keep_inputs_separate(as_inputs(results), {}, remarks);
  }
  Result together(const std::vector<Result>& results) {
    return merge_inputs(as_inputs(results), {}, remarks);
  }

  GateOutcome gate(const std::vector<Result>& results, GateKind kind = GateKind::change) {
    return check_latest_runs(find_history(apart(results), {}), 5, kind).outcome;
  }

  // Turns lower both sides' scores.
  static void take_turns(Result& result, const std::string& date) {
    for (Sample& sample : result.tests.at(0).samples) {
      Visit& visit = result.visits[sample.visit];
      Outcome& trial = sample.trials.at(0);
      trial.counters[foreign_cpu_seconds] = 0;
      if (visit.started.starts_with(date)) continue;
      visit.turn_seconds = 0.02;
      trial.counters[turn_count] = 50;
      trial.value = 0.8 * trial.value.value();
    }
  }

  std::vector<MadeUpRun> runs;
  int day = 0;
  Remarks remarks;
};

TEST_F(Nights, OneWithAWrongClockIsNotTheLatestForEver) {
  for (const char* wrong_date : {"2025-12-24", "2099-01-01", "1970-01-01"}) {
    runs.clear();
    day = 0;
    for (int night = 0; night < 6; ++night) add(5);
    runs[3].date = wrong_date;
    const Result older_copy = stored();
    add(30).kernel = "6.12";
    EXPECT_EQ(gate({stored()}), GateOutcome::failed) << wrong_date;
    for (const Result& result :
         {together({stored()}), together({older_copy, stored()}), together({stored(), older_copy})})
      EXPECT_EQ(check_threshold(compare(result), 10).outcome, GateOutcome::failed) << wrong_date;
  }
}

TEST_F(Nights, NorIsADateThatIsStillToComeWhereNoOrderIsStored) {
  std::vector<Result> files;
  for (const double cost : {5, 5, 5, 5, 5, 30}) files.push_back(made_up({add(cost)}));
  for (Visit& visit : files[2].visits) visit.started.replace(0, 4, "2099");
  EXPECT_EQ(gate(files), GateOutcome::failed);
}

TEST_F(Nights, AThirdConfigurationOfOneNightIsForgotten) {
  for (int night = 0; night < 5; ++night) add(5);
  runs.back().sides.emplace("nosmt", 2);
  EXPECT_EQ(gate({stored()}), GateOutcome::cannot_tell);
  add(5);
  EXPECT_EQ(gate({stored()}), GateOutcome::passed);
}

TEST_F(Nights, SoIsARetiredMachine) {
  for (const double cost : {5, 5, 5, 5, 30}) {
    add(5);
    add(cost, "old");
  }
  add(5);
  EXPECT_EQ(gate({stored()}), GateOutcome::failed) << "its turn may be next";
  add(5);
  EXPECT_EQ(gate({stored()}), GateOutcome::passed);
  const SeparateInputs inputs = apart({stored()});
  EXPECT_THAT(warning_sentences(find_history(inputs, {}).costs),
              Contains(HasSubstr("old: 'default' has not been measured since")));
}

TEST_F(Nights, ButNotOneThatIsMeasuredLessOften) {
  for (const double cost : {5, 5, 5, 5, 30}) {
    add(cost, "weekly");
    for (int night = 0; night < 4; ++night) add(5);
  }
  EXPECT_EQ(gate({stored()}), GateOutcome::failed);
}

TEST_F(Nights, AChangeOfPacingIsNoChangeOfSpeed) {
  for (int night = 0; night < 6; ++night) add(5);
  Result result = stored();
  take_turns(result, runs.back().date);
  EXPECT_EQ(gate({result}, GateKind::speed), GateOutcome::cannot_tell);
  EXPECT_EQ(gate({result}), GateOutcome::passed);
  add(5);
  result = stored();
  take_turns(result, runs[5].date);
  EXPECT_EQ(gate({result}, GateKind::speed), GateOutcome::passed)
      << "it goes on from the nights before";
}

TEST_F(Nights, NorIsItInADiff) {
  Result unpaused = made_up({add(5)});
  Result in_turns = made_up({add(5)});
  take_turns(unpaused, runs[0].date);
  take_turns(in_turns, runs[0].date);
  const SeparateInputs inputs = apart({unpaused, in_turns});
  const Diff diff = find_diff(inputs, {});
  EXPECT_FALSE(diff.overall.speed);
  EXPECT_THAT(
      gate_lines(diff.costs, check_latest_runs(diff, 5, GateKind::speed)),
      Contains(AllOf(HasSubstr("cannot tell"), HasSubstr("'no turns' against 'turns of 20 ms'"))));
}

TEST_F(Nights, AResultAndItsUploadAreOneMachineWithTheSameTests) {
  const auto with_a_line = [&] {
    Result result = stored();
    result.tests.at(0).arguments = "--password hunter2";
    return result;
  };
  add(5);
  const Result original = with_a_line();
  add(5);
  for (const bool keep_names : {false, true}) {
    const Result upload =
        read_result_xml(write_result_xml(shared_result(with_a_line(), Catalog::standard(),
                                                       {.salt = "s", .keep_names = keep_names})),
                        "upload");
    for (const Result& both : {together({original, upload}), together({upload, original})}) {
      EXPECT_EQ(both.tests.size(), 1U);
      EXPECT_EQ(both.runs.size(), 2U);
      EXPECT_EQ(compare(both).pairings.at(0).summary.value().replicates, 8U);
    }
    const SeparateInputs inputs = apart({upload, made_up({add(5)})});
    EXPECT_EQ(find_diff(inputs, {}).changes()[0].summarized_tests, 1U);
    runs.pop_back();
  }
}

}  // namespace
}  // namespace mitsuite
