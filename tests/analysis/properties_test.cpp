#include <fmt/format.h>
#include <rapidcheck.h>

#include <random>

#include "analysis/comparison.h"
#include "formats/phoronix/result_xml.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

struct StudyRow {
  std::string machine, configuration, test;
  double value;
  std::string replicate;
};

// Machines differ in how they are replicated, so that every basis occurs; some rows are missing.
std::vector<StudyRow> random_study(unsigned seed) {
  std::mt19937 random(seed);
  std::lognormal_distribution<double> noise(5, 0.3);
  std::vector<StudyRow> rows;
  for (const std::string machine : {"rounds", "visits", "trials"}) {
    for (auto count = 10 + random() % 60; count > 0; --count) {
      const std::string number = std::to_string(1 + random() % 4);
      const TextMap replicate = {
          {"rounds", number + ","}, {"visits", "," + number}, {"trials", ","}};
      rows.push_back({machine, random() % 2 == 0 ? "off" : "default", std::to_string(random() % 4),
                      noise(random), replicate.at(machine)});
    }
  }
  return rows;
}

Result study_result(const std::vector<StudyRow>& rows) {
  std::string text;
  for (const auto& row : rows) {
    text += fmt::format("{},{},p{},t{},{},{},{}\n", row.machine, row.configuration, row.test == "0",
                        row.test, row.value, row.test == "1" ? "lower" : "higher", row.replicate);
  }
  return result_of(text);
}

using Estimates = std::map<std::string, std::array<double, 3>>;

Estimates log_estimates(const std::vector<StudyRow>& rows, const std::string& baseline = "off") {
  const Result result = study_result(rows);
  const Comparison comparison = compare(result, {baseline});
  Estimates all;
  const auto add = [&](const std::string& key, const Estimate& estimate) {
    const Interval interval = estimate.interval.value_or(Interval{1, 1});
    all[key + name_of(estimate.basis)] = {std::log(interval.low), std::log(estimate.relative),
                                          std::log(interval.high)};
  };
  for (const auto& pairing : comparison.pairings) {
    add(pairing.machine, pairing.summary.value());
    for (const auto& row : pairing.rows)
      add(pairing.machine + comparison.test_names[row.test], row.estimate);
  }
  return all;
}

bool agree(const Estimates& first, const Estimates& second) {
  return std::ranges::equal(first, second, [](const auto& a, const auto& b) {
    return a.first == b.first && std::ranges::equal(a.second, b.second, [](double x, double y) {
             return std::abs(x - y) < 1e-9;
           });
  });
}

void expect_for_all_seeds(const std::function<bool(unsigned)>& property) {
  ::setenv("RC_PARAMS", "seed=2018 max_success=100 noshrink=1", 1);
  EXPECT_TRUE(rc::check([&](unsigned seed) { return property(seed); }));
}

TEST(Properties, ScalingOneMachineChangesNothing) {
  expect_for_all_seeds([](unsigned seed) {
    auto rows = random_study(seed);
    const std::string machine = rows.at(seed % rows.size()).machine;
    for (auto& row : rows) row.value *= row.machine == machine ? 1 + seed % 1000 : 1;
    return agree(log_estimates(random_study(seed)), log_estimates(rows));
  });
}

TEST(Properties, SwappingTheBaselineInverts) {
  expect_for_all_seeds([](unsigned seed) {
    Estimates swapped = log_estimates(random_study(seed), "default");
    for (auto& [key, logs] : swapped) logs = {-logs[2], -logs[1], -logs[0]};
    return agree(log_estimates(random_study(seed)), swapped);
  });
}

TEST(Properties, InputOrderIsIrrelevant) {
  expect_for_all_seeds([](unsigned seed) {
    auto rows = random_study(seed);
    std::shuffle(rows.begin(), rows.end(), std::mt19937(seed));
    return agree(log_estimates(random_study(seed)), log_estimates(rows));
  });
}

std::vector<Estimate> all_estimates(const Comparison& comparison) {
  std::vector<Estimate> all;
  for (const auto& pairing : comparison.pairings) {
    all.push_back(pairing.summary.value());
    for (const auto& row : pairing.rows) all.push_back(row.estimate);
  }
  for (const auto& attribution : comparison.attributions) {
    for (const auto& costs : attribution.tests) {
      for (const auto& part : costs.switches) all.push_back(part.value_or(costs.total));
      all.push_back(costs.unexplained.value_or(costs.total));
    }
  }
  return all;
}

TEST(Properties, EveryEstimateLiesWithinItsInterval) {
  std::size_t remainders = 0;
  expect_for_all_seeds([&](unsigned seed) {
    auto rows = random_study(seed);
    for (auto row : random_study(seed + 1)) {
      row.configuration = row.configuration == "off" ? "no-pti" : "no-mds";
      rows.push_back(row);
    }
    // Coarse values repeat, which gives intervals with no width of their own.
    for (auto& row : rows) row.value = seed % 3 == 0 ? std::ceil(row.value / 200) : row.value;
    Result result = study_result(rows);
    for (auto& visit : result.visits) {
      if (visit.configuration.starts_with("no-")) visit.lone_switch = {visit.configuration};
      visit.first_stage = seed % 2 == 0 ? 2 : 0;
    }
    const Comparison comparison = compare(result);
    remainders += comparison.attributions.size();
    return std::ranges::all_of(all_estimates(comparison), [](const Estimate& estimate) {
      return !estimate.interval || (estimate.interval->low < estimate.relative &&
                                    estimate.relative < estimate.interval->high);
    });
  });
  EXPECT_GT(remainders, 0U);
}

TEST(Properties, WriteThenReadIsTheIdentity) {
  // The file groups visits by system, so they are compared by id and not by place.
  const auto by_id = [](Result result) {
    std::map<std::string, Visit> visits;
    std::map<std::string, std::vector<Outcome>> trials;
    for (const auto& visit : result.visits) visits[visit.id] = visit;
    for (auto& test : result.tests) {
      for (const auto& sample : std::exchange(test.samples, {}))
        trials[test.key() + result.visits[sample.visit].id] = sample.trials;
    }
    return std::tuple(result.title, result.baseline, result.tests, visits, trials);
  };
  expect_for_all_seeds([&](unsigned seed) {
    Result result = study_result(random_study(seed));
    result.baseline = "default";
    result.visits.front().state = {
        "6.1", "a=<b> \"c\"", {{"meltdown", "Mitigation: PTI & é"}}, "on"};
    result.tests.front().samples.front().trials.push_back(
        {"x", std::nullopt, "it </broke>", 1.5, {{"steal_seconds", 0.25}}});
    return by_id(read_result_xml(write_result_xml(result), "written")) == by_id(result);
  });
}

}  // namespace
}  // namespace mitsuite
