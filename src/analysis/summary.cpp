#include "analysis/summary.h"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <cmath>
#include <unordered_map>

#include "analysis/sum_of_means.h"

namespace mitsuite {
namespace {

struct WeightedTest {
  const NormalizedTest* test = nullptr;
  double weight = 0;

  const Estimate& estimate() const { return test->row.estimate; }
  bool rests_on_rounds() const { return estimate().basis == Basis::rounds; }
};

// Numbers the independent replicates. A round that some test rests on is one replicate with all
// its visits. Any other visit is a replicate of its own.
class Replicates {
 public:
  Replicates(const Result& result, const std::vector<WeightedTest>& terms) : result_(result) {
    for (const auto& term : terms) {
      if (!term.rests_on_rounds()) continue;
      for (const VisitLog& log : term.test->logs.front())
        rounds_.try_emplace(round_of(result.visits[log.visit]), rounds_.size());
    }
  }

  std::size_t number_of(std::size_t visit) {
    const auto round = rounds_.find(round_of(result_.visits[visit]));
    if (round != rounds_.end()) return round->second;
    return visits_.try_emplace(visit, rounds_.size() + visits_.size()).first->second;
  }

 private:
  const Result& result_;
  std::unordered_map<RoundKey, std::size_t, boost::hash<RoundKey>> rounds_;
  std::unordered_map<std::size_t, std::size_t> visits_;
};

std::vector<Series> weighted_series(const Result& result, const std::vector<WeightedTest>& terms,
                                    int last_first_stage) {
  Replicates replicates(result, terms);
  std::vector<Series> all_series;
  for (const auto& term : terms) {
    for (const auto& logs : term.test->logs) {
      Series& series = all_series.emplace_back();
      series.reserve(logs.size());
      for (const auto& [visit, value] : logs) {
        const bool in_first_stage =
            term.rests_on_rounds() && result.visits[visit].round <= last_first_stage;
        series.push_back({.replicate = replicates.number_of(visit),
                          .value = term.weight * value,
                          .in_first_stage = in_first_stage});
      }
    }
  }
  return all_series;
}

// The product of the tests' `relative`, each to the power of its weight.
Estimate weighted_product(const Result& result, const std::vector<WeightedTest>& terms,
                          int last_first_stage) {
  if (!std::ranges::all_of(terms, &Estimate::replicated, &WeightedTest::estimate)) {
    double log_relative = 0;
    for (const auto& term : terms) log_relative += term.weight * std::log(term.estimate().relative);
    return {.relative = std::exp(log_relative)};
  }
  Estimate product = estimate_sum_of_means(weighted_series(result, terms, last_first_stage));
  const bool all_on_rounds = std::ranges::all_of(terms, &WeightedTest::rests_on_rounds);
  product.basis = all_on_rounds ? Basis::rounds : Basis::visits;
  product.replicates = terms.front().estimate().replicates;
  for (const auto& term : terms) {
    product.replicates = std::min(product.replicates, term.estimate().replicates);
    product.most_replicates = std::max(product.most_replicates, term.estimate().replicates);
    product.add_rounding_margin(std::abs(term.weight) * term.estimate().rounding_margin);
  }
  return product;
}

std::vector<WeightedTest> with_weights(const std::vector<NormalizedTest>& rows,
                                       const std::vector<double>& weights) {
  std::vector<WeightedTest> terms;
  terms.reserve(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i)
    terms.push_back({.test = &rows[i], .weight = weights[i]});
  return terms;
}

std::vector<WeightedTest> weighted_by_profile(const Result& result,
                                              const std::vector<NormalizedTest>& rows) {
  return with_weights(rows, profile_weights(result, rows));
}

int last_shared_first_stage_round(const Result& result, const std::vector<WeightedTest>& terms) {
  std::vector<VisitLog> rounds;
  for (const auto& term : terms) {
    if (!term.rests_on_rounds()) return 0;
    std::ranges::copy(term.test->logs.front(), std::back_inserter(rounds));
  }
  return last_first_stage_round(result, rounds);
}

}  // namespace

WorkloadKind summary_kind_of(const Result& result, const SideSamples& side,
                             const SideSamples& baseline) {
  const auto is_application = [&](const auto& entry) {
    const Test& test = result.tests[entry.first];
    return (test.primary || test.role == ReadingRole::server_cpu) && test.has_scores() &&
           test.kind == WorkloadKind::application;
  };
  const bool has_any = std::ranges::any_of(side.samples_by_test, is_application) ||
                       std::ranges::any_of(baseline.samples_by_test, is_application);
  return has_any ? WorkloadKind::application : WorkloadKind::microbenchmark;
}

std::vector<double> profile_weights(const Result& result, const std::vector<NormalizedTest>& rows) {
  std::vector<std::size_t> tests;
  tests.reserve(rows.size());
  for (const auto& normalized : rows) tests.push_back(normalized.row.test);
  return profile_weights(result, tests);
}

std::vector<double> profile_weights(const Result& result, const std::vector<std::size_t>& tests) {
  std::map<std::string_view, std::size_t> per_profile;
  for (const std::size_t test : tests) ++per_profile[result.tests[test].profile];
  std::vector<double> weights;
  weights.reserve(tests.size());
  for (const std::size_t test : tests) {
    weights.push_back(
        1 / static_cast<double>(per_profile.size() * per_profile[result.tests[test].profile]));
  }
  return weights;
}

Estimate summarize(const Result& result, const std::vector<NormalizedTest>& primary_tests) {
  return summarize(result, primary_tests, profile_weights(result, primary_tests));
}

Estimate summarize(const Result& result, const std::vector<NormalizedTest>& tests,
                   const std::vector<double>& weights) {
  const std::vector<WeightedTest> terms = with_weights(tests, weights);
  return weighted_product(result, terms, last_shared_first_stage_round(result, terms));
}

Estimate summarize_change(const Result& result, const std::vector<NormalizedTest>& before,
                          const std::vector<NormalizedTest>& after) {
  std::vector<WeightedTest> terms = weighted_by_profile(result, after);
  for (const WeightedTest& term : weighted_by_profile(result, before))
    terms.push_back({.test = term.test, .weight = -term.weight});
  return weighted_product(result, terms, last_shared_first_stage_round(result, terms));
}

Estimate remainder_of(const Result& result, const NormalizedTest& whole,
                      const std::vector<NormalizedTest>& parts) {
  std::vector<WeightedTest> terms = {{.test = &whole, .weight = 1}};
  for (const auto& part : parts) terms.push_back({.test = &part, .weight = -1});
  // The remainder's own spread never decides how many rounds are run, so it has no first stage.
  constexpr int no_first_stage = 0;
  return weighted_product(result, terms, no_first_stage);
}

}  // namespace mitsuite
