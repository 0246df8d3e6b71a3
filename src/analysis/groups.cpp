#include "analysis/groups.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "analysis/fleet.h"
#include "analysis/summary.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::string group_name(const Visit& visit, GroupKey key) {
  if (key == GroupKey::all) return "all machines";
  if (key == GroupKey::kernel) return visit.state.kernel.empty() ? "unknown" : visit.state.kernel;
  static const std::map<GroupKey, std::string> facts = {
      {GroupKey::vendor, fact::vendor},
      {GroupKey::cpu, fact::processor},
      {GroupKey::virtualization, fact::virtualization}};
  std::string value = visit.fact(facts.at(key));
  if (value.empty()) return "unknown";
  if (key != GroupKey::virtualization) return value;
  if (visit.emulated) return "emulated";
  const bool container =
      contains(lower(value), "docker") || contains(lower(value), "container") || value == "lxc";
  if (container) return "unknown";  // It may run on either.
  return value == "none" ? "metal" : "guest";
}

// A machine with several tags is in several groups.
std::set<std::string> group_names(const Result& result, const Pairing& pairing, GroupKey key) {
  if (key != GroupKey::tag) return {group_name(result.visits[pairing.visits.front()], key)};
  std::set<std::string> tags;
  for (const std::size_t visit : pairing.visits)
    tags.insert(result.visits[visit].tags.begin(), result.visits[visit].tags.end());
  if (tags.empty()) tags.insert("no tag");
  return tags;
}

std::vector<std::size_t> shared_tests(const std::vector<const Pairing*>& members) {
  std::map<std::size_t, std::size_t> holders;
  for (const Pairing* member : members) {
    for (const auto& row : member->rows) holders[row.counted_as] += row.summarized ? 1 : 0;
  }
  std::vector<std::size_t> tests;
  for (const auto& [test, count] : holders) {
    if (count == members.size()) tests.push_back(test);
  }
  return tests;
}

void summarize_group(Group& group, const Result& result, const std::vector<const Pairing*>& members,
                     const std::vector<std::size_t>& tests) {
  const auto weights = profile_weights(result, tests);
  std::vector<double> logs;
  for (const Pairing* member : members) {
    double& log_relative = logs.emplace_back();
    for (const auto& row : member->rows) {
      const auto found = std::ranges::lower_bound(tests, row.counted_as);
      if (!row.summarized || found == tests.end() || *found != row.counted_as) continue;
      log_relative += weights[found - tests.begin()] * std::log(row.estimate.relative);
    }
    group.machines.push_back(member->machine);
    group.emulated = group.emulated || member->emulated;
  }
  group.tests = tests.size();
  group.relative = std::exp(mean_of(logs));
  group.range = {std::exp(std::ranges::min(logs)), std::exp(std::ranges::max(logs))};
}

}  // namespace

void group_machines(Comparison& comparison, GroupKey group_key) {
  comparison.grouped_by = group_key;
  const Result& result = *comparison.result;
  std::map<std::pair<std::string, std::string>, std::vector<const Pairing*>> members;
  for (const auto& pairing : comparison.pairings) {
    // Kernels and tags are there to tell a machine's versions apart.
    const bool takes_old_versions = group_key == GroupKey::kernel || group_key == GroupKey::tag;
    if (pairing.superseded && !takes_old_versions) continue;
    for (std::string name : group_names(result, pairing, group_key)) {
      // Emulated numbers are never averaged with hardware costs.
      if (pairing.emulated && name != "emulated") name += " (emulated)";
      members[{pairing.configuration, name}].push_back(&pairing);
    }
  }
  std::set<std::vector<std::size_t>> test_sets;
  for (const auto& [key, pairings] : members) {
    Group group{key.second, key.first};
    comparison.group_tests.push_back({.name = group.name, .tests = figures_by_test(pairings)});
    const auto tests = shared_tests(pairings);
    if (tests.empty()) {
      comparison.findings.push_back({.type = &finding::no_shared_test,
                                     .configuration = group.configuration,
                                     .machine = "group " + group.name});
      continue;
    }
    summarize_group(group, result, pairings, tests);
    test_sets.insert(tests);
    comparison.groups.push_back(group);
  }
  if (test_sets.size() > 1) comparison.findings.push_back({&finding::groups_differ});
}

}  // namespace mitsuite
