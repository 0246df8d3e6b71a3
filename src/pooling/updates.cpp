#include "pooling/updates.h"

#include <algorithm>
#include <array>
#include <set>

#include "pooling/builds.h"
#include "text/text.h"

namespace mitsuite {
namespace {

struct VersionPart {
  const char* name;
  std::string (*value_of)(const Visit&);
};

constexpr std::array version_parts = {
    VersionPart{"kernel", [](const Visit& visit) { return visit.state.kernel; }},
    VersionPart{"microcode", [](const Visit& visit) { return visit.fact(fact::microcode); }},
    VersionPart{"host kernel", [](const Visit& visit) {
                  return visit.host_state ? visit.host_state->kernel : std::string();
                }}};

// Builds are numbered within one result, so they are not among the differences of any two visits.
constexpr VersionPart build_part{"build", [](const Visit& visit) {
                                   return visit.build == 0 ? std::string()
                                                           : std::to_string(visit.build);
                                 }};

bool was_updated(const std::vector<Visit*>& visits, const VersionPart& part) {
  std::map<std::string_view, std::string> by_configuration;
  for (const Visit* visit : visits) {
    const std::string value = part.value_of(*visit);
    if (value.empty()) continue;
    const auto known = by_configuration.try_emplace(visit->configuration, value).first;
    if (known->second != value) return true;
  }
  return false;
}

void add_to_versions(const std::vector<Visit*>& visits, const VersionPart& part) {
  std::map<std::string_view, std::set<std::string>> by_campaign;
  for (const Visit* visit : visits) {
    if (visit->round > 0) by_campaign[visit->campaign].insert(part.value_of(*visit));
  }
  for (Visit* visit : visits) {
    auto values = visit->round > 0 ? by_campaign[visit->campaign] : std::set{part.value_of(*visit)};
    values.erase("");
    if (values.empty()) continue;
    if (!visit->version.empty()) visit->version += ", ";
    visit->version += part.name + (" " + join({values.begin(), values.end()}, " and "));
  }
}

}  // namespace

std::vector<Difference> version_differences(const Visit& first, const Visit& second) {
  std::vector<Difference> found;
  for (const auto& [name, value_of] : version_parts) {
    const Difference values{.what = name, .first = value_of(first), .second = value_of(second)};
    const bool are_known = !values.first.empty() && !values.second.empty();
    if (are_known && values.first != values.second) found.push_back(values);
  }
  return found;
}

void mark_updates(Result& result) {
  number_builds(result);
  std::map<std::string_view, std::vector<Visit*>> by_machine;
  for (Visit& visit : result.visits) {
    visit.version.clear();
    // Another program's systems get their names later.
    if (!visit.machine.empty()) by_machine[visit.machine].push_back(&visit);
  }
  for (const auto& [machine, own_visits] : by_machine) {
    for (const auto& part : version_parts) {
      if (was_updated(own_visits, part)) add_to_versions(own_visits, part);
    }
    if (was_updated(own_visits, build_part)) add_to_versions(own_visits, build_part);
  }
}

}  // namespace mitsuite
