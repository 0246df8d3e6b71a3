#include <fmt/format.h>

#include <random>

#include "analysis/comparison.h"
#include "tests/support/testing.h"

// How often the intervals of summaries and remainders miss, where tests have unequal data.
namespace mitsuite {
namespace {

// A made-up machine with four tests and six rounds. Half of the variance of a visit's scores is
// shared by its tests.
struct RaggedStudy {
  double loss_chance = 0;  // That a test has no score in a visit.
  int campaigns = 1;       // The rounds are divided among them.
  bool in_rounds = true;
  double first_test_noise = 1;  // Against the other tests'.
  int first_test_rounds = 6;
  bool first_test_unpaired = false;  // It has the baseline in odd rounds, and the rest in even.
  TextMap lone_switches;             // By configuration.
};

// Each side is 5% slower than off, so the switches explain nothing.
constexpr double ragged_truth = 0.95;

void add_ragged_visit(Result& result, const RaggedStudy& study, const std::string& side, int round,
                      std::mt19937& random) {
  std::normal_distribution<double> noise(0, 0.01);
  std::bernoulli_distribution is_lost(study.loss_chance);
  Visit visit{.id = std::to_string(result.visits.size()),
              .machine = "m",
              .configuration = side,
              .campaign = std::to_string(round % study.campaigns),
              .round = study.in_rounds ? 1 + round / study.campaigns : 0};
  if (study.lone_switches.contains(side)) visit.lone_switch = {study.lone_switches.at(side)};
  const double shared = noise(random);
  for (Test& test : result.tests) {
    const bool is_first = &test == result.tests.data();
    const bool is_skipped = round >= study.first_test_rounds ||
                            (study.first_test_unpaired && (side == "off") == (round % 2 == 1));
    if (is_lost(random) || (is_first && is_skipped)) continue;
    const double error = (shared + noise(random)) * (is_first ? study.first_test_noise : 1);
    const double speed = std::exp(error) * (side == "off" ? 1 : ragged_truth);
    const double value = test.direction == Direction::higher ? speed : 1 / speed;
    test.samples.push_back({.visit = result.visits.size(), .trials = {{.value = value}}});
  }
  result.visits.push_back(visit);
}

Result simulate_ragged(const RaggedStudy& study, std::mt19937& random) {
  Result result{.tests = {{.profile = "a", .name = "a", .direction = Direction::higher},
                          {.profile = "b", .name = "b1", .direction = Direction::lower},
                          {.profile = "b", .name = "b2", .direction = Direction::higher},
                          {.profile = "c", .name = "c", .direction = Direction::lower}}};
  if (!study.lone_switches.empty()) result.tests.resize(1);
  for (int round = 0; round < 6; ++round) {
    add_ragged_visit(result, study, "off", round, random);
    add_ragged_visit(result, study, "default", round, random);
    for (const auto& entry : study.lone_switches)
      add_ragged_visit(result, study, entry.first, round, random);
  }
  return result;
}

// The remainder if the study has switches, else the summary.
std::optional<Estimate> estimate_under_test(const RaggedStudy& study, const Comparison& found) {
  if (study.lone_switches.empty()) return found.pairings.at(0).summary;
  if (found.attributions.empty()) return std::nullopt;
  return found.attributions.front().tests.front().unexplained;
}

void expect_one_miss_in_twenty(const RaggedStudy& study, double least_percent = 4) {
  constexpr int runs = 6000;
  std::mt19937 random(2018);  // NOLINT(cert-msc51-cpp)
  int intervals = 0;
  int missed = 0;
  for (int run = 0; run < runs; ++run) {
    const Result result = simulate_ragged(study, random);
    const auto interval = estimate_under_test(study, compare(result)).value_or(Estimate()).interval;
    if (!interval) continue;
    ++intervals;
    missed += interval->low > ragged_truth || interval->high < ragged_truth ? 1 : 0;
  }
  const double percent = 100.0 * missed / intervals;
  fmt::print("{}: {:.1f}% of {} intervals miss\n",
             ::testing::UnitTest::GetInstance()->current_test_info()->name(), percent, intervals);
  EXPECT_GT(intervals, 0.9 * runs);
  EXPECT_GE(percent, least_percent);
  EXPECT_LE(percent, 6.5);
}

TEST(RaggedCalibration, LostScores) { expect_one_miss_in_twenty({.loss_chance = 0.1}); }

TEST(RaggedCalibration, ManyLostScores) { expect_one_miss_in_twenty({.loss_chance = 0.2}); }

TEST(RaggedCalibration, ANoisyTestWithThreeRounds) {
  expect_one_miss_in_twenty({.first_test_noise = 3, .first_test_rounds = 3});
}

TEST(RaggedCalibration, ANoisyTestWithTwoRounds) {
  expect_one_miss_in_twenty({.first_test_noise = 3, .first_test_rounds = 2});
}

TEST(RaggedCalibration, TwoCampaigns) {
  expect_one_miss_in_twenty({.loss_chance = 0.1, .campaigns = 2});
}

TEST(RaggedCalibration, VisitsOutsideRounds) {
  expect_one_miss_in_twenty({.loss_chance = 0.15, .in_rounds = false});
}

// With only three visits a side in one test, the interval errs a little on the wide side.
TEST(RaggedCalibration, MixedBases) {
  constexpr double least_percent = 3.5;
  expect_one_miss_in_twenty({.first_test_unpaired = true}, least_percent);
}

const TextMap two_switches = {{"no-mds", "mds"}, {"no-pti", "pti"}};

TEST(RaggedCalibration, RemainderOfRounds) {
  expect_one_miss_in_twenty({.loss_chance = 0.1, .lone_switches = two_switches});
}

TEST(RaggedCalibration, RemainderOfVisits) {
  expect_one_miss_in_twenty(
      {.loss_chance = 0.1, .in_rounds = false, .lone_switches = two_switches});
}

}  // namespace
}  // namespace mitsuite
