#include "analysis/normalize.h"

#include <cmath>

namespace mitsuite {
namespace {

using RoundKey = std::pair<std::string_view, int>;  // The campaign, and the round within it.

struct CompleteRound {
  std::vector<const Sample*> samples;  // More than one where a visit was interrupted and resumed.
  std::vector<const Sample*> baseline_samples;
};

double sign_of(const Test& test) { return test.direction == Direction::lower ? -1 : 1; }

double log_score(const std::vector<const Sample*>& samples) {
  return std::log(configuration_score(samples).value_or(1));
}

RoundKey round_of(const Result& result, const Sample* sample) {
  const Visit& visit = result.visits[sample->visit];
  return {visit.campaign, visit.round};
}

std::map<RoundKey, CompleteRound> complete_rounds(const Result& result, const TestSides& sides) {
  std::map<RoundKey, CompleteRound> rounds;
  const auto sort_in = [&](const std::vector<const Sample*>& samples, auto side) {
    for (const Sample* sample : samples) {
      if (const RoundKey key = round_of(result, sample); key.second > 0)
        (rounds[key].*side).push_back(sample);
    }
  };
  sort_in(sides.samples, &CompleteRound::samples);
  sort_in(sides.baseline_samples, &CompleteRound::baseline_samples);
  std::erase_if(rounds, [](const auto& entry) {
    return entry.second.samples.empty() || entry.second.baseline_samples.empty();
  });
  return rounds;
}

// How many of these rounds belong to the first stage of a campaign run to a precision; 0 if there
// is no such campaign.
std::size_t first_stage_size(const Result& result,
                             const std::map<RoundKey, CompleteRound>& rounds) {
  if (rounds.empty() || rounds.begin()->first.first != rounds.rbegin()->first.first) return 0;
  const int last = result.visits[rounds.begin()->second.samples.front()->visit].first_stage;
  return std::ranges::count_if(rounds,
                               [&](const auto& round) { return round.first.second <= last; });
}

std::vector<double> visit_logs(const std::vector<const Sample*>& samples) {
  std::vector<double> logs;
  logs.reserve(samples.size());
  for (const Sample* sample : samples) logs.push_back(log_score({sample}));
  return logs;
}

std::vector<double> all_trials(const std::vector<const Sample*>& samples) {
  std::vector<double> values;
  for (const Sample* sample : samples) {
    for (const auto& trial : sample->trials) {
      if (trial.value) values.push_back(*trial.value);
    }
  }
  return values;
}

// Weighted sums by round or by visit, of which only those count that every test has added to.
template <typename Key>
class CompleteSums {
 public:
  void add(const Key& key, double value) {
    sums_[key].first += value;
    ++sums_[key].second;
  }

  std::vector<double> with_all(std::size_t tests) const {
    std::vector<double> complete;
    for (const auto& [key, sum] : sums_) {
      if (sum.second == tests) complete.push_back(sum.first);
    }
    return complete;
  }

 private:
  std::map<Key, std::pair<double, std::size_t>> sums_;
};

}  // namespace

Row normalize_test(const Result& result, const TestSides& sides,
                   std::vector<const Sample*>& unused) {
  const double sign = sign_of(result.tests[sides.test]);
  if (const auto rounds = complete_rounds(result, sides); rounds.size() >= 2) {
    std::vector<double> logs;
    std::vector<double> baseline_logs;
    std::vector<double> ratios;
    for (const auto& [key, round] : rounds) {
      logs.push_back(log_score(round.samples));
      baseline_logs.push_back(log_score(round.baseline_samples));
      ratios.push_back(sign * (logs.back() - baseline_logs.back()));
    }
    for (const auto* side : {&sides.samples, &sides.baseline_samples}) {
      for (const Sample* sample : *side) {
        if (!rounds.contains(round_of(result, sample))) unused.push_back(sample);
      }
    }
    return {sides.test, std::exp(mean_of(logs)), std::exp(mean_of(baseline_logs)),
            estimate_from_rounds(ratios, first_stage_size(result, rounds))};
  }
  Row row{sides.test, configuration_score(sides.samples).value_or(1),
          configuration_score(sides.baseline_samples).value_or(1)};
  row.estimate.relative =
      sign > 0 ? row.score / row.baseline_score : row.baseline_score / row.score;
  if (sides.samples.size() >= 2 && sides.baseline_samples.size() >= 2) {
    row.estimate =
        estimate_from_visits(visit_logs(sides.samples), visit_logs(sides.baseline_samples), sign);
    return row;
  }
  const auto trials = all_trials(sides.samples);
  const auto baseline_trials = all_trials(sides.baseline_samples);
  if (trials.size() >= 2 && baseline_trials.size() >= 2) {
    row.estimate = estimate_from_trials(row.estimate.relative, trials, baseline_trials);
  }
  return row;
}

Estimate remainder_of(const Result& result, const TestSides& whole,
                      const std::vector<TestSides>& parts) {
  std::vector<const Sample*> unused;
  double log_relative = std::log(normalize_test(result, whole, unused).estimate.relative);
  CompleteSums<RoundKey> by_round;
  const auto add_rounds = [&](const TestSides& sides, double weight) {
    for (const auto& [key, round] : complete_rounds(result, sides)) {
      by_round.add(key, weight * sign_of(result.tests[sides.test]) *
                            (log_score(round.samples) - log_score(round.baseline_samples)));
    }
  };
  add_rounds(whole, 1);
  for (const auto& part : parts) {
    log_relative -= std::log(normalize_test(result, part, unused).estimate.relative);
    add_rounds(part, -1);
  }
  const auto rounds = by_round.with_all(parts.size() + 1);
  Estimate remainder = rounds.size() >= 2 ? estimate_from_rounds(rounds) : Estimate();
  remainder.relative = std::exp(log_relative);
  return remainder;
}

bool is_usable(const Sample& sample) {
  const double score = sample.score().value_or(0);
  return score > 1e-150 && score < 1e150;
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

Estimate summarize(const Result& result, const std::vector<TestSides>& sides,
                   const std::vector<Row>& rows) {
  std::vector<std::size_t> tests;
  tests.reserve(rows.size());
  for (const auto& row : rows) tests.push_back(row.test);
  const std::vector<double> weights = profile_weights(result, tests);
  double log_relative = 0;
  CompleteSums<RoundKey> by_round;
  CompleteSums<std::size_t> by_visit;
  CompleteSums<std::size_t> by_baseline_visit;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    log_relative += weights[i] * std::log(rows[i].estimate.relative);
    const double weight = weights[i] * sign_of(result.tests[tests[i]]);
    for (const auto& [key, round] : complete_rounds(result, sides[i])) {
      by_round.add(key, weight * (log_score(round.samples) - log_score(round.baseline_samples)));
    }
    for (const Sample* sample : sides[i].samples)
      by_visit.add(sample->visit, weight * log_score({sample}));
    for (const Sample* sample : sides[i].baseline_samples)
      by_baseline_visit.add(sample->visit, weight * log_score({sample}));
  }
  Estimate summary;
  const auto rounds = by_round.with_all(rows.size());
  const auto visits = by_visit.with_all(rows.size());
  const auto baseline_visits = by_baseline_visit.with_all(rows.size());
  if (rounds.size() >= 2) {
    summary = estimate_from_rounds(
        rounds, first_stage_size(result, complete_rounds(result, sides.front())));
  } else if (visits.size() >= 2 && baseline_visits.size() >= 2) {
    summary = estimate_from_visits(visits, baseline_visits, 1);
  }
  summary.relative = std::exp(log_relative);
  return summary;
}

}  // namespace mitsuite
