#include "analysis/differences.h"

#include <set>

#include "text/text.h"

namespace mitsuite {
namespace {

using FactValues = std::map<std::string, std::set<std::string>>;

FactValues facts_of(const Result& result, const std::vector<std::size_t>& visits) {
  FactValues values;
  for (const std::size_t index : visits) {
    const Visit& visit = result.visits[index];
    for (const auto& [key, value] : visit.facts) values[key].insert(value);
    if (!visit.state.kernel.empty()) values["kernel"].insert(visit.state.kernel);
  }
  return values;
}

}  // namespace

void note_differences(const Result& result, Pairing& pairing) {
  const State& state = result.visits[pairing.visits.front()].state;
  const State& baseline_state = result.visits[pairing.baseline_visits.front()].state;
  pairing.states_known = !state.vulnerabilities.empty() && !baseline_state.vulnerabilities.empty();
  pairing.switched = protection_differences(baseline_state, state);
  for (const auto& [file, line] : state.vulnerabilities) {
    if (pairing.states_known && !baseline_state.vulnerabilities.contains(file) &&
        line.starts_with("Mitigation")) {
      pairing.switched.push_back({file, "not reported", line});
    }
  }
  const FactValues facts = facts_of(result, pairing.visits);
  for (const auto& [key, values] : facts_of(result, pairing.baseline_visits)) {
    const auto other = facts.find(key);
    if (other == facts.end() || (values == other->second && values.size() == 1)) continue;
    pairing.other_differences.push_back(
        {key, join({values.begin(), values.end()}, " and "),
         join({other->second.begin(), other->second.end()}, " and ")});
  }
}

}  // namespace mitsuite
