#include "analysis/scores.h"

#include <algorithm>
#include <set>

#include "analysis/trends.h"
#include "text/text.h"

namespace mitsuite {
namespace {

Score score_of(const Result& result, const Test& test, const std::string& name,
               std::vector<const Sample*> samples) {
  Score score{&result.visits[samples.front()->visit], &test, name, std::move(samples)};
  score.value = configuration_score(score.samples);
  std::vector<std::string> errors;
  std::set<std::string> seen_errors;
  for (const Sample* sample : score.samples) {
    for (const double value : sample->values()) score.trials.push_back(value);
    for (const auto& error : sample->errors()) {
      const bool is_new = seen_errors.insert(error).second;
      if (is_new) errors.push_back(error);
    }
    if (!test.has_scores() && sample->foreign)
      score.text += (score.text.empty() ? "" : ",") + sample->foreign->value;
  }
  score.error = join(errors, "; ");
  score.trends = service_trends(score.samples);
  return score;
}

}  // namespace

Scores list_scores(const Result& result, const std::string& machine) {
  Scores scores{&result};
  // Systems keep the order in which they first appear.
  std::map<std::string, std::size_t> systems;
  std::vector<std::size_t> system_of_visit;
  system_of_visit.reserve(result.visits.size());
  for (const auto& visit : result.visits)
    system_of_visit.push_back(systems.try_emplace(visit.label(), systems.size()).first->second);
  std::vector<std::vector<Score>> by_system(systems.size());
  const auto names = distinct_names(result.tests);
  for (std::size_t i = 0; i < result.tests.size(); ++i) {
    std::map<std::size_t, std::vector<const Sample*>> samples;
    for (const auto& sample : result.tests[i].samples) {
      if (result.visits[sample.visit].exclusion.empty())
        samples[system_of_visit[sample.visit]].push_back(&sample);
    }
    for (auto& [system, own] : samples)
      by_system[system].push_back(score_of(result, result.tests[i], names[i], std::move(own)));
  }
  std::set<std::string> emulated;
  for (auto& rows : by_system) {
    if (rows.empty() || (!machine.empty() && rows.front().visit->machine != machine)) continue;
    if (rows.front().visit->emulated) emulated.insert(rows.front().visit->machine);
    std::ranges::move(rows, std::back_inserter(scores.rows));
  }
  for (const Visit& visit : result.visits) {
    if (!visit.exclusion.empty()) scores.dropped_visits.push_back(&visit);
  }
  scores.emulated_machines.assign(emulated.begin(), emulated.end());
  return scores;
}

}  // namespace mitsuite
