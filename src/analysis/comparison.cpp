#include "analysis/comparison.h"

#include <algorithm>
#include <set>

#include "analysis/attribution.h"
#include "analysis/baselines.h"
#include "analysis/fleet.h"
#include "analysis/groups.h"
#include "analysis/overview.h"
#include "analysis/pairing.h"

namespace mitsuite {
namespace {

void compare_set(Comparison& comparison, const SidesByConfiguration& sides, bool across_kernels) {
  const Result& result = *comparison.result;
  const std::string machine =
      result.visits[sides.begin()->second.visits.front()].versioned_machine();
  const auto attribution = attribute_costs(result, comparison.served_jobs, sides);
  if (attribution) comparison.attributions.push_back(*attribution);
  bool paired = false;
  for (const auto& [configuration, side] : sides) {
    const BaselineChoice choice = choose_baseline(comparison, side, sides, across_kernels);
    if (const auto* reason = std::get_if<left_out::Reason>(&choice)) {
      comparison.left_out.push_back(
          {.machine = machine, .configuration = configuration, .reason = *reason});
    }
    const auto* baseline = std::get_if<const SideSamples*>(&choice);
    if (baseline == nullptr) continue;
    Pairing pairing = compare_sides(comparison, side, **baseline);
    pairing.attributed = attribution && result.visits[side.visits.front()].lone_switch;
    auto& list = pairing.rows.empty() ? comparison.empty_pairings : comparison.pairings;
    list.push_back(std::move(pairing));
    paired = true;
  }
  if (!paired) comparison.unpaired_machines.push_back(machine);
}

void list_what_was_never_used(Comparison& comparison, const CompareOptions& options) {
  const std::vector<Visit>& visits = comparison.result->visits;
  std::map<std::pair<std::string, std::string>, std::size_t> counts;
  for (std::size_t i = 0; i < visits.size(); ++i) {
    const Visit& visit = visits[i];
    if (visit.exclusion.empty() || !options.takes(visit)) continue;
    comparison.left_out.push_back({.machine = visit.versioned_machine(),
                                   .configuration = visit.configuration,
                                   .reason = left_out::Dropped{i}});
    ++counts[{visit.versioned_machine(), visit.exclusion}];
  }
  for (const Omission& omission : comparison.result->omissions)
    comparison.left_out.push_back({.reason = omission});
  for (const auto& [key, count] : counts) {
    const auto& [machine, reason] = key;
    comparison.warnings.push_back(
        {.machine = machine, .kind = warning::DroppedVisits{.count = count, .reason = reason}});
  }
}

// Figures over machines would else count a machine once for each kernel that it has had.
void mark_superseded(Comparison& comparison) {
  std::map<std::string, std::vector<Pairing*>> by_machine;
  for (Pairing& pairing : comparison.pairings)
    by_machine[comparison.result->visits[pairing.visits.front()].machine].push_back(&pairing);
  std::set<std::string> superseded;
  for (const auto& [machine, pairings] : by_machine) {
    const Pairing* latest = std::ranges::max(pairings, [](const auto* first, const auto* second) {
      return was_measured_before(*first, *second);
    });
    bool has_several_versions = false;
    for (Pairing* pairing : pairings) {
      pairing->superseded = pairing->machine != latest->machine;
      if (pairing->superseded) superseded.insert(pairing->machine);
      const bool is_of_a_further_kernel = pairing->baseline != comparison.baseline;
      if (pairing->superseded || is_of_a_further_kernel) has_several_versions = true;
    }
    if (has_several_versions)
      comparison.warnings.push_back({.machine = machine, .kind = warning::SeveralVersions{}});
  }
  for (Attribution& attribution : comparison.attributions)
    attribution.superseded = superseded.contains(attribution.machine);
}

}  // namespace

bool was_measured_before(const Pairing& first, const Pairing& second) {
  return std::tie(first.measured, first.visits.back()) <
         std::tie(second.measured, second.visits.back());
}

Comparison compare_sets(const Result& result, const SideSets& sets, const CompareOptions& options) {
  Comparison comparison{.result = &result,
                        .baseline = options.baseline,
                        .test_names = distinct_names(result.tests),
                        .served_jobs = find_served_jobs(result)};
  if (comparison.baseline.empty())
    comparison.baseline = result.baseline.empty() ? "off" : result.baseline;
  list_what_was_never_used(comparison, options);
  for (const auto& [name, sides] : sets) compare_set(comparison, sides, options.across_kernels);
  comparison.chance_verdicts = 0.05 * static_cast<double>(comparison.judged_rows);
  return comparison;
}

Comparison compare(const Result& result, const CompareOptions& options) {
  std::vector<std::string> set_of_visit;
  set_of_visit.reserve(result.visits.size());
  for (const Visit& visit : result.visits) {
    // A visit that was never named has an empty machine, and still belongs to a set.
    set_of_visit.push_back(options.takes(visit) ? visit.versioned_machine() + '\n' : "");
  }
  Comparison comparison = compare_sets(result, sort_samples(result, set_of_visit), options);
  mark_superseded(comparison);
  std::vector<const Pairing*> current;
  for (const Pairing& pairing : comparison.pairings) {
    if (!pairing.superseded) current.push_back(&pairing);
  }
  comparison.by_test = figures_by_test(current);
  comparison.overview = make_overview(comparison);
  const auto group_key = options.group_key;
  if (group_key) group_machines(comparison, *group_key);
  return comparison;
}

}  // namespace mitsuite
