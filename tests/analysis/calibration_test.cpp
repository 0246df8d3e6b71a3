#include <fmt/format.h>

#include <random>

#include "analysis/comparison.h"
#include "campaign/schedule.h"
#include "pooling/result_editor.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

struct Noise {
  const char* name;
  double boot, trial;   // Standard deviations of the logarithm. A boot's is shared by its tests,
                        // half and half.
  double drift;         // For each visit.
  double spike_chance;  // That a trial is 5% slower.
};

constexpr std::array noises = {
    Noise{"boot", 0.015, 0.005}, Noise{"even", 0.01, 0.01}, Noise{"drift", 0.01, 0.01, 0.0005},
    Noise{"spikes", 0.01, 0.01, 0, 0.05}, Noise{"quiet", 0.005, 0.005, 0.0002, 0.01}};
constexpr double true_relative = 0.95;

// A whole campaign through the real schedule, on a made-up machine.
Result simulate(const Plan& plan, const Noise& noise, std::mt19937& random) {
  std::normal_distribution<double> normal;
  std::bernoulli_distribution spike(noise.spike_chance);
  Journal journal;
  Result result;
  ResultEditor editor(result);
  while (const auto pending = next_visit(plan, journal)) {
    const Visit visit{.id = std::to_string(journal.visits.size()),
                      .machine = "m",
                      .configuration = plan.configurations[pending->configuration].name,
                      .round = pending->round,
                      .first_stage = plan.precision_percent > 0 ? plan.rounds : 0};
    const double level = noise.drift * static_cast<double>(journal.visits.size()) +
                         noise.boot * M_SQRT1_2 * normal(random) +
                         (visit.configuration == "default" ? std::log(true_relative) : 0);
    journal.visits.push_back(visit);
    editor.add_visit(visit);
    for (const auto& job : pending->jobs) {
      const double own = level + noise.boot * M_SQRT1_2 * normal(random);
      for (int number = 1; number <= plan.trials; ++number) {
        const double value =
            std::exp(own + noise.trial * normal(random)) * (spike(random) ? 0.95 : 1);
        journal.trials.push_back({visit.id, job.index, number, {{"", value, "tps"}}});
        editor.add_trial(plan.jobs[job.index], journal.trials.back(), std::to_string(number));
      }
    }
  }
  return result;
}

Plan simulated_plan(double precision) {
  return {.configurations = {{"off"}, {"default"}},
          .jobs = {{"a", "", "a", "a1"}, {"a", "", "a", "a2"}, {"b", "", "b", "b"}},
          .rounds = 6,
          .trials = 2,
          .precision_percent = precision};
}

struct Misses {
  double tests = 0, summaries = 0;  // In percent.
};

Misses misses(const Plan& plan, const Noise& noise, int runs) {
  std::mt19937 random(2018);  // NOLINT(cert-msc51-cpp)
  const auto missed = [](const Estimate& estimate) {
    return estimate.interval->low > true_relative || estimate.interval->high < true_relative;
  };
  Misses found;
  for (int run = 0; run < runs; ++run) {
    const Result result = simulate(plan, noise, random);
    const Pairing pairing = compare(result).pairings.at(0);
    found.tests += 100.0 / 3 / runs *
                   static_cast<double>(std::ranges::count_if(pairing.rows, missed, &Row::estimate));
    found.summaries += missed(*pairing.summary) ? 100.0 / runs : 0;
  }
  fmt::print("{:7} tests {:.1f}%  summaries {:.1f}%\n", noise.name, found.tests, found.summaries);
  return found;
}

TEST(Calibration, FixedRoundsMissInAboutOneRunOfTwenty) {
  for (const Noise& noise : noises) {
    const Misses found = misses(simulated_plan(0), noise, 6000);
    EXPECT_NEAR(found.tests, 5, 1) << noise.name;
    EXPECT_NEAR(found.summaries, 5, 1) << noise.name;
  }
}

TEST(Calibration, SlowRunningToAPrecisionMissesNoMoreOften) {
  for (const Noise& noise : noises) {
    const Misses found = misses(simulated_plan(1.5), noise, 1000);
    EXPECT_LE(found.tests, 6.5) << noise.name;
    EXPECT_LE(found.summaries, 6.5) << noise.name;
  }
}

TEST(Calibration, TheExtraRoundsOfAPrecisionNarrowTheSummary) {
  std::mt19937 random(2018);  // NOLINT(cert-msc51-cpp)
  const auto width_of_summary = [](const Result& result) {
    const Interval interval = compare(result).pairings.at(0).summary.value().interval.value();
    return std::log(interval.high / interval.low);
  };
  double whole_width = 0;
  double first_stage_width = 0;
  for (int run = 0; run < 100; ++run) {
    Result result = simulate(simulated_plan(1.5), noises.front(), random);
    whole_width += width_of_summary(result);
    for (auto& test : result.tests) {
      std::erase_if(test.samples,
                    [&](const Sample& sample) { return result.visits[sample.visit].round > 6; });
    }
    first_stage_width += width_of_summary(result);
  }
  fmt::print("the summary's width falls to {:.0f}%\n", 100 * whole_width / first_stage_width);
  EXPECT_LT(whole_width, 0.8 * first_stage_width);
}

// Job 0 is steady and job 1 is not; each trial takes ten seconds.
Journal play(const Plan& plan) {
  Journal journal;
  while (const auto pending = next_visit(plan, journal)) {
    journal.visits.push_back({.id = std::to_string(journal.visits.size()),
                              .configuration = plan.configurations[pending->configuration].name,
                              .round = pending->round});
    for (const auto& job : pending->jobs) {
      const double value =
          100 + static_cast<double>(job.index * pending->configuration * (pending->round % 3));
      journal.trials.push_back({.visit = journal.visits.back().id,
                                .job = job.index,
                                .number = 1,
                                .readings = {{"", value, "tps"}},
                                .clock = 10 * static_cast<double>(journal.trials.size() + 1)});
    }
  }
  return journal;
}

Plan two_jobs() {
  return {.configurations = {{"off"}, {"default"}},
          .jobs = {{"a", "", "a", "a"}, {"b", "", "b", "b"}},
          .rounds = 6,
          .trials = 1};
}

TEST(Precision, AddsRoundsOnlyForTheJobThatIsTooWide) {
  Plan plan = two_jobs();
  plan.precision_percent = 0.5;
  const Journal journal = play(plan);
  EXPECT_EQ(std::ranges::count(journal.trials, 0U, &Trial::job), 2 * 6);
  // (t(5) x 0.00886 / ln 1.005)^2 is 20.8, and the next even number is 22.
  EXPECT_EQ(std::ranges::count(journal.trials, 1U, &Trial::job), 2 * 22);
}

TEST(Budget, EndsOnAWholeRound) {
  Plan plan = two_jobs();
  plan.budget_seconds = 150;
  EXPECT_EQ(play(plan).trials.size(), 3U * 4);
  plan.budget_seconds = 1;
  EXPECT_EQ(play(plan).trials.size(), 4U);
}

}  // namespace
}  // namespace mitsuite
