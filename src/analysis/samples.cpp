#include "analysis/samples.h"

#include <algorithm>
#include <cmath>

namespace mitsuite {

const Samples& SideSamples::samples_of(std::size_t test) const {
  static const Samples none;
  const auto found =
      std::ranges::lower_bound(samples_by_test, test, {}, &std::pair<std::size_t, Samples>::first);
  return found != samples_by_test.end() && found->first == test ? found->second : none;
}

SideSets sort_samples(const Result& result, const std::vector<std::string>& set_of_visit) {
  SideSets sets;
  std::vector<SideSamples*> side_of_visit(result.visits.size());
  for (std::size_t index = 0; index < result.visits.size(); ++index) {
    const Visit& visit = result.visits[index];
    if (set_of_visit[index].empty() || !visit.exclusion.empty()) continue;
    SideSamples& side = sets[set_of_visit[index]][visit.configuration];
    side.configuration = visit.configuration;
    side.visits.push_back(index);
    side_of_visit[index] = &side;
  }
  for (std::size_t test = 0; test < result.tests.size(); ++test) {
    for (const Sample& sample : result.tests[test].samples) {
      SideSamples* side = side_of_visit[sample.visit];
      if (side == nullptr) continue;
      auto& by_test = side->samples_by_test;
      if (by_test.empty() || by_test.back().first != test) by_test.emplace_back(test, Samples());
      by_test.back().second.push_back(&sample);
    }
  }
  return sets;
}

bool is_usable(const Sample& sample) {
  const double score = sample.score().value_or(0);
  return score > 1e-150 && score < 1e150;
}

Samples usable_samples(const Samples& samples) {
  Samples usable = samples;
  std::erase_if(usable, [](const Sample* sample) { return !is_usable(*sample); });
  return usable;
}

std::vector<MeasuredValue> measured_values(const Samples& samples) {
  std::vector<MeasuredValue> values;
  values.reserve(4 * samples.size());
  for (const Sample* sample : samples) {
    const std::size_t count_before = values.size();
    for (const auto& trial : sample->trials) {
      const double value = trial.value.value_or(0);
      if (value > 0 && std::isnormal(value))
        values.push_back({.visit = sample->visit, .value = value});
    }
    if (values.size() == count_before && is_usable(*sample))
      values.push_back({.visit = sample->visit, .value = sample->score().value_or(1)});
  }
  return values;
}

}  // namespace mitsuite
