#include "analysis/normalize.h"

#include <algorithm>
#include <cmath>

#include "analysis/value_checks.h"

namespace mitsuite {
namespace {

struct CompleteRound {
  Samples samples;  // More than one where a visit was interrupted and resumed.
  Samples baseline_samples;
};

using CompleteRounds = std::map<RoundKey, CompleteRound>;

double sign_of(const Test& test) { return test.direction == Direction::lower ? -1 : 1; }

double log_score(const Samples& samples) {
  return std::log(configuration_score(samples).value_or(1));
}

// In a round that was measured in pairs, a baseline has several visits. Only the one that took
// turns with the other side met the same noise.
void keep_partners(const Result& result, CompleteRound& round) {
  const auto pair_of = [&](const Sample* sample) { return result.visits[sample->visit].pair; };
  for (const Sample* sample : round.samples) {
    const int pair = pair_of(sample);
    if (pair == 0 || std::ranges::count(round.baseline_samples, pair, pair_of) == 0) continue;
    const auto is_stranger = [&](const Sample* other) { return pair_of(other) != pair; };
    std::erase_if(round.samples, is_stranger);
    std::erase_if(round.baseline_samples, is_stranger);
    return;
  }
}

CompleteRounds complete_rounds(const Result& result, const TestSides& sides) {
  CompleteRounds rounds;
  for (const Sample* sample : sides.samples) {
    const Visit& visit = result.visits[sample->visit];
    if (visit.round <= 0) continue;
    // Rounds mostly come in order, and then the hint saves the search.
    rounds.try_emplace(rounds.end(), round_of(visit))->second.samples.push_back(sample);
  }
  for (const Sample* sample : sides.baseline_samples) {
    const auto round = rounds.find(round_of(result.visits[sample->visit]));
    if (round != rounds.end()) round->second.baseline_samples.push_back(sample);
  }
  std::erase_if(rounds, [](const auto& entry) { return entry.second.baseline_samples.empty(); });
  for (auto& [key, round] : rounds) keep_partners(result, round);
  return rounds;
}

std::vector<double> log_values(const std::vector<VisitLog>& logs) {
  std::vector<double> values(logs.size());
  std::ranges::transform(logs, values.begin(), &VisitLog::value);
  return values;
}

Samples samples_outside(const Result& result, const TestSides& sides,
                        const CompleteRounds& rounds) {
  Samples outside;
  for (const Samples* side : {&sides.samples, &sides.baseline_samples}) {
    for (const Sample* sample : *side) {
      if (!rounds.contains(round_of(result.visits[sample->visit]))) outside.push_back(sample);
    }
  }
  return outside;
}

NormalizedTest normalize_by_rounds(const Result& result, const TestSides& sides,
                                   const CompleteRounds& rounds) {
  const double sign = sign_of(result.tests[sides.test]);
  std::vector<double> logs;
  std::vector<double> baseline_logs;
  std::vector<VisitLog> ratios;
  for (const auto& [key, round] : rounds) {
    logs.push_back(log_score(round.samples));
    baseline_logs.push_back(log_score(round.baseline_samples));
    ratios.push_back({.visit = round.samples.front()->visit,
                      .value = sign * (logs.back() - baseline_logs.back())});
  }
  const int last_round = last_first_stage_round(result, ratios);
  const auto first_stage = std::ranges::count_if(ratios, [&](const VisitLog& ratio) {
    return result.visits[ratio.visit].round <= last_round;
  });
  return {.row = {.test = sides.test,
                  .score = std::exp(mean_of(logs)),
                  .baseline_score = std::exp(mean_of(baseline_logs)),
                  .estimate = estimate_from_rounds(log_values(ratios), first_stage)},
          .logs = {ratios},
          .unused = samples_outside(result, sides, rounds)};
}

std::vector<VisitLog> visit_logs(const Samples& samples, double sign) {
  std::vector<VisitLog> logs;
  logs.reserve(samples.size());
  for (const Sample* sample : samples)
    logs.push_back({.visit = sample->visit, .value = sign * log_score({sample})});
  return logs;
}

std::vector<double> all_trials(const Samples& samples) {
  std::vector<double> values;
  if (!samples.empty()) values.reserve(samples.size() * samples.front()->trials.size());
  for (const Sample* sample : samples) {
    for (const auto& trial : sample->trials) {
      if (trial.value) values.push_back(*trial.value);
    }
  }
  return values;
}

NormalizedTest normalize_without_rounds(const Result& result, const TestSides& sides) {
  const double sign = sign_of(result.tests[sides.test]);
  Row row{.test = sides.test,
          .score = configuration_score(sides.samples).value_or(1),
          .baseline_score = configuration_score(sides.baseline_samples).value_or(1)};
  if (sides.samples.size() >= 2 && sides.baseline_samples.size() >= 2) {
    row.estimate = estimate_from_visits(log_values(visit_logs(sides.samples, 1)),
                                        log_values(visit_logs(sides.baseline_samples, 1)), sign);
    return {.row = row,
            .logs = {visit_logs(sides.samples, sign), visit_logs(sides.baseline_samples, -sign)}};
  }
  row.estimate.relative =
      sign > 0 ? row.score / row.baseline_score : row.baseline_score / row.score;
  const auto trials = all_trials(sides.samples);
  const auto baseline_trials = all_trials(sides.baseline_samples);
  if (trials.size() >= 2 && baseline_trials.size() >= 2)
    row.estimate = estimate_from_trials(row.estimate.relative, trials, baseline_trials);
  return {.row = row};
}

// Values that repeat exactly do not prove an exact ratio: 3 s and 4 s may be 3.49 s and 3.50 s.
bool has_no_width(const Interval& interval) { return interval.high <= interval.low * (1 + 1e-11); }

NormalizedTest normalize_by_best_basis(const Result& result, const TestSides& sides) {
  const CompleteRounds rounds = complete_rounds(result, sides);
  if (rounds.size() >= 2) return normalize_by_rounds(result, sides, rounds);
  if (rounds.empty() || std::min(sides.samples.size(), sides.baseline_samples.size()) >= 2)
    return normalize_without_rounds(result, sides);
  // The second round was cut short. Its visit has no partner, and so is left out.
  const auto& [samples, baseline_samples] = rounds.begin()->second;
  NormalizedTest normalized = normalize_without_rounds(
      result, {.test = sides.test, .samples = samples, .baseline_samples = baseline_samples});
  normalized.unused = samples_outside(result, sides, rounds);
  return normalized;
}

}  // namespace

RoundKey round_of(const Visit& visit) { return {visit.campaign, visit.round}; }

NormalizedTest normalize_test(const Result& result, const TestSides& sides) {
  NormalizedTest normalized = normalize_by_best_basis(result, sides);
  Estimate& estimate = normalized.row.estimate;
  if (estimate.interval && has_no_width(*estimate.interval))
    estimate.add_rounding_margin(rounding_margin(sides));
  return normalized;
}

NormalizedTest normalize_speed(const Result& result, std::size_t test, const Samples& samples) {
  const std::vector<VisitLog> logs = visit_logs(samples, sign_of(result.tests[test]));
  if (logs.size() < 2) return {.row = {.test = test, .estimate = {std::exp(logs.front().value)}}};
  Estimate speed = estimate_from_rounds(log_values(logs));
  speed.basis = Basis::visits;
  if (has_no_width(*speed.interval))
    speed.add_rounding_margin(rounding_margin({.test = test, .samples = samples}));
  return {.row = {.test = test, .estimate = speed}, .logs = {logs}};
}

int last_first_stage_round(const Result& result, const std::vector<VisitLog>& rounds) {
  const Visit& first = result.visits[rounds.front().visit];
  const bool one_campaign = std::ranges::all_of(rounds, [&](const VisitLog& round) {
    return result.visits[round.visit].campaign == first.campaign;
  });
  return one_campaign ? first.first_stage : 0;
}

}  // namespace mitsuite
