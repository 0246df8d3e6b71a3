#include "analysis/gate.h"
#include "tests/support/made_up.h"
#include "tests/support/testing.h"

// Taking the worse of two figures must not cost the intervals their 95%. It prints the figures of
// docs/evidence.md.
namespace mitsuite {
namespace {

constexpr int simulated_studies = 1000;

struct MissRates {
  double intervals = 0;     // That do not hold the true cost, in percent of the studies.
  double false_passes = 0;  // Of a gate that stands at the true cost.
};

// Six rounds, in which each figure of a visit varies by 1%, and by 1% more that all share.
MissRates miss_rates_of(const std::vector<MadeUpService>& services, double truth) {
  MissRates misses;
  for (unsigned seed = 1; seed <= simulated_studies; ++seed) {
    Result result = made_up({{.tests = {}, .services = services, .noise = 0.01, .seed = seed}});
    for (Visit& visit : result.visits) visit.facts[fact::cores] = "4";
    const Comparison comparison = compare(result);
    const Interval interval = comparison.pairings.at(0).summary.value().interval.value();
    if (truth < interval.low || truth > interval.high)
      misses.intervals += 100.0 / simulated_studies;
    if (check_threshold(comparison, 100 * (1 - truth)).outcome == GateOutcome::passed)
      misses.false_passes += 100.0 / simulated_studies;
  }
  return misses;
}

TEST(WorseFigureCalibration, TheIntervalHoldsTheWorseTrueCostHoweverFarApartTheTwoAre) {
  for (const int jobs : {1, 4}) {
    for (const double cpu_noise : {1.0, 3.0}) {
      for (const double gap : {-0.1, -0.03, -0.01, 0.0, 0.01, 0.03, 0.1}) {
        std::vector<MadeUpService> services(jobs, {.throughput = 0.9,
                                                   .server_cpu = 0.9 - gap,
                                                   .server_cores = 0.95,
                                                   .load_cores = 0.1,
                                                   .cpu_noise = cpu_noise});
        for (int job = 0; job < jobs; ++job) services[job].name = fmt::format("service{}", job);
        const MissRates misses = miss_rates_of(services, std::min(0.9, 0.9 - gap));
        fmt::print(
            "{} jobs, CPU {} times as noisy and {:+} points: {:.1f}% miss, {:.1f}% pass falsely\n",
            jobs, cpu_noise, 100 * gap, misses.intervals, misses.false_passes);
        EXPECT_LT(misses.intervals, 7.5);
        EXPECT_LT(misses.false_passes, 4);
      }
    }
  }
}

TEST(WorseFigureCalibration, ANoisyCheckOfTheWholeMachineRarelyTakesTheHeadline) {
  const MadeUpService on_one_core{
      .server_cpu = 0.9, .server_cores = 0.6, .load_cores = 0.4, .layout = Layout::one_core};
  const MadeUpService check{.name = "Redis check",
                            .server_cpu = 0.9,
                            .server_cores = 0.6,
                            .load_cores = 0.95,
                            .checks = on_one_core.name,
                            .cpu_noise = 5};
  const MissRates misses = miss_rates_of({on_one_core, check}, 0.9);
  fmt::print("with a check: {:.1f}% miss, {:.1f}% pass falsely\n", misses.intervals,
             misses.false_passes);
  EXPECT_LT(misses.intervals, 7.5);
}

}  // namespace
}  // namespace mitsuite
