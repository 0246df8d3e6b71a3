#include "merge/clashes.h"

#include <set>

#include "pooling/environment.h"

namespace mitsuite {
namespace {

// Without the version, which a new visit does not have yet.
std::string plain_label(const Visit& visit) { return visit.machine + ": " + visit.configuration; }

}  // namespace

void ClashFinder::Kinds::add(const std::string& key, std::size_t visit) {
  if (keys.contains(key)) return;
  keys.insert(key);
  examples.push_back(visit);
}

void ClashFinder::index_new_visits() {
  for (; indexed_ < visits_.size(); ++indexed_) {
    const Visit& visit = visits_[indexed_];
    const char* naming = visit.naming == Naming::labelled ? "labelled " : "";
    by_machine_[visit.machine].add(naming + machine_key(visit), indexed_);
    by_label_[plain_label(visit)].add(pooling_key(visit), indexed_);
  }
}

std::vector<Visit> ClashFinder::examples() {
  index_new_visits();
  std::set<std::size_t> places;
  for (const auto* index : {&by_machine_, &by_label_}) {
    for (const auto& [name, kinds] : *index)
      places.insert(kinds.examples.begin(), kinds.examples.end());
  }
  std::vector<Visit> found;
  found.reserve(places.size());
  for (const std::size_t place : places) found.push_back(visits_[place]);
  return found;
}

std::optional<Clash> ClashFinder::find(const Visit& visit) {
  index_new_visits();
  for (const std::size_t example : by_machine_[visit.machine].examples) {
    const Visit& other = visits_[example];
    // --label vouches that two systems are one machine; the report still shows what differs.
    if (other.naming == Naming::labelled && visit.naming == Naming::labelled) continue;
    const auto differences = environment_differences(other, visit, {Aspect::hardware});
    if (!differences.empty()) return Clash{.differences = differences, .of_machines = true};
  }
  for (const std::size_t example : by_label_[plain_label(visit)].examples) {
    // After an update the name may be used again, since find_runs() keeps the two apart.
    if (!environment_differences(visits_[example], visit, {Aspect::version}).empty()) continue;
    const auto differences = pooling_differences(visits_[example], visit);
    if (!differences.empty()) return Clash{.differences = differences};
  }
  return std::nullopt;
}

}  // namespace mitsuite
