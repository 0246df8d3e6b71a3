#include "analysis/comparison.h"

#include <algorithm>
#include <set>

#include "analysis/attribution.h"
#include "analysis/baselines.h"
#include "analysis/earlier_runs.h"
#include "analysis/fleet.h"
#include "analysis/groups.h"
#include "analysis/overview.h"
#include "analysis/pairing.h"
#include "text/text.h"

namespace mitsuite {
namespace {

using SharedSets = std::shared_ptr<const SideSets>;

std::optional<Attribution> attribute_latest_costs(const Comparison& comparison,
                                                  const SidesByConfiguration& sides) {
  const Result& result = *comparison.result;
  if (sides.size() < 3 || !sides.contains("default") || !sides.contains("off")) return std::nullopt;
  const auto earlier =
      find_earlier_runs(result, comparison.served_jobs, sides.at("default"), sides.at("off"));
  if (!earlier) return attribute_costs(result, comparison.served_jobs, sides);
  SidesByConfiguration latest;
  for (const auto& [configuration, side] : sides)
    latest[configuration] = without_runs(result, side, *earlier);
  return attribute_costs(result, comparison.served_jobs, latest);
}

Pairing compare_latest_runs(Comparison& comparison, const SharedSets& sets, const SideSamples& side,
                            const SideSamples& baseline) {
  const Result& result = *comparison.result;
  const auto earlier = find_earlier_runs(result, comparison.served_jobs, side, baseline);
  if (!earlier) return compare_sides(comparison, {sets, &side}, {sets, &baseline});
  const auto latest = [&](const SideSamples& one) {
    return std::make_shared<const SideSamples>(without_runs(result, one, *earlier));
  };
  Pairing pairing = compare_sides(comparison, latest(side), latest(baseline));
  const std::size_t later = earlier->later_runs;
  comparison.findings.push_back(
      {.type = &finding::runs_disagree,
       .values = {later == 1 ? "run" : counted(later, "run"), earlier->runs.size()},
       .configuration = side.configuration,
       .machine = pairing.machine,
       .visit = pairing.visits.front()});
  return pairing;
}

// As what default costs against it, so that the worse of two figures is the same one as in a cost.
void compare_with_default(const Comparison& comparison, const SharedSets& sets,
                          const SideSamples& usual, const SideSamples& side, Pairing& pairing) {
  Comparison aside{.result = comparison.result,
                   .baseline = side.configuration,
                   .served_jobs = comparison.served_jobs};
  if (const auto cost = compare_latest_runs(aside, sets, usual, side).summary)
    pairing.against_default = cost->inverse();
  pairing.default_visit = usual.visits.front();
}

// Only 'off' is known to be no protected side.
bool is_lone_side(const BaselineChoice& choice, const SideSamples& side) {
  const auto* reason = std::get_if<Finding>(&choice);
  return reason != nullptr && side.configuration != "off" &&
         (reason->is(finding::no_baseline) || reason->is(finding::only_baseline));
}

void compare_set(Comparison& comparison, const SharedSets& sets, const SidesByConfiguration& sides,
                 const CompareOptions& options) {
  const Result& result = *comparison.result;
  const std::string machine =
      result.visits[sides.begin()->second.visits.front()].versioned_machine();
  const auto attribution = attribute_latest_costs(comparison, sides);
  if (attribution) comparison.attributions.push_back(*attribution);
  bool paired = false;
  const auto add = [&](Pairing pairing) {
    pairing.attributed = attribution && result.visits[pairing.visits.front()].lone_switch;
    auto& list = pairing.rows.empty() ? comparison.empty_pairings : comparison.pairings;
    list.push_back(std::move(pairing));
    paired = true;
  };
  for (const auto& [configuration, side] : sides) {
    const BaselineChoice choice = choose_baseline(comparison, side, sides, options.across_kernels);
    if (options.takes_lone_sides && is_lone_side(choice, side)) {
      add(compare_sides(comparison, {sets, &side}, nullptr));
    } else if (const auto* reason = std::get_if<Finding>(&choice)) {
      comparison.findings.push_back({.type = reason->type,
                                     .values = reason->values,
                                     .configuration = configuration,
                                     .machine = machine,
                                     .visit = side.visits.front()});
    } else if (const auto* baseline = std::get_if<const SideSamples*>(&choice)) {
      Pairing pairing = compare_latest_runs(comparison, sets, side, **baseline);
      const bool is_beside_default = configuration != "default" && sides.contains("default") &&
                                     comparison.baseline != "default" &&
                                     pairing.baseline == comparison.baseline;
      if (is_beside_default)
        compare_with_default(comparison, sets, sides.at("default"), side, pairing);
      add(std::move(pairing));
    }
  }
  if (!paired)
    comparison.findings.push_back({.type = &finding::nothing_to_compare, .machine = machine});
}

void list_what_was_never_used(Comparison& comparison, const CompareOptions& options) {
  const std::vector<Visit>& visits = comparison.result->visits;
  std::map<std::pair<std::string, std::string>, std::size_t> counts;
  for (const Visit& visit : visits) {
    if (visit.exclusion.empty() || !options.takes(visit)) continue;
    comparison.findings.push_back({.type = &finding::dropped_visit,
                                   .values = {visit.id, visit.exclusion},
                                   .configuration = visit.configuration,
                                   .machine = visit.versioned_machine()});
    ++counts[{visit.versioned_machine(), visit.exclusion}];
  }
  for (const Omission& omission : comparison.result->omissions)
    comparison.findings.push_back(finding_for(omission));
  for (const auto& [key, count] : counts) {
    const auto& [machine, reason] = key;
    comparison.findings.push_back(
        {.type = &finding::dropped_visits,
         .values = {counted(count, "measurement") + (count == 1 ? " was" : " were"), reason, count},
         .machine = machine});
  }
}

// Figures over machines would else count a machine once for each kernel that it has had.
void keep_latest_versions(Comparison& comparison) {
  const auto machine_of = [&](const Pairing& pairing) -> const std::string& {
    return comparison.result->visits[pairing.visits.front()].machine;
  };
  std::map<std::string_view, const Pairing*> latest;
  for (const Pairing& pairing : comparison.pairings) {
    const Pairing*& known = latest.try_emplace(machine_of(pairing), &pairing).first->second;
    if (was_measured_before(*known, pairing)) known = &pairing;
  }
  // A later version in which everything failed is current too.
  supersede_all_but(comparison, [&](const Pairing& pairing) {
    const auto found = latest.find(machine_of(pairing));
    return found == latest.end() || found->second->machine == pairing.machine ||
           was_measured_before(*found->second, pairing);
  });
  std::set<std::string> updated;
  for (const Pairing& pairing : comparison.pairings) {
    if (pairing.superseded || pairing.baseline != comparison.baseline)
      updated.insert(machine_of(pairing));
  }
  for (const std::string& machine : updated)
    comparison.findings.push_back({.type = &finding::several_versions, .machine = machine});
}

}  // namespace

const Row* Pairing::row_of(std::size_t test) const {
  const auto found = std::ranges::lower_bound(rows, test, {}, &Row::test);
  return found != rows.end() && found->test == test ? &*found : nullptr;
}

std::vector<std::size_t> Pairing::tests_with(const FindingType& type) const {
  const auto found = std::ranges::find(obstacles, &type, &Finding::type);
  return found == obstacles.end() ? std::vector<std::size_t>() : found->tests;
}

std::set<std::size_t> Pairing::measured_work() const {
  std::set<std::size_t> tests;
  for (const Row& row : rows) {
    if (!row.summarized) continue;
    const JobLimit* limit = limit_of(limits, row.test);
    tests.insert(limit == nullptr ? row.test : limit->usual_test);
  }
  return tests;
}

TestSides Pairing::sides_of(std::size_t test) const {
  return {.test = test,
          .samples = usable_samples(samples->samples_of(test)),
          .baseline_samples =
              has_baseline() ? usable_samples(baseline_samples->samples_of(test)) : Samples()};
}

void supersede_all_but(Comparison& comparison,
                       const std::function<bool(const Pairing&)>& is_current) {
  std::set<std::size_t> superseded_visits;
  for (auto* pairings : {&comparison.pairings, &comparison.empty_pairings}) {
    for (Pairing& pairing : *pairings) {
      pairing.superseded = !is_current(pairing);
      if (pairing.superseded) superseded_visits.insert(pairing.visits.front());
    }
  }
  for (Finding& one : comparison.findings)
    one.superseded = one.visit && superseded_visits.contains(*one.visit);
}

bool was_measured_before(const Pairing& first, const Pairing& second) {
  return std::tie(first.runs.back(), first.visits.back()) <
         std::tie(second.runs.back(), second.visits.back());
}

Comparison compare_sets(const Result& result, SideSets sets, const CompareOptions& options) {
  Comparison comparison{.result = &result,
                        .baseline = options.baseline,
                        .test_names = distinct_names(result.tests),
                        .served_jobs = find_served_jobs(result)};
  if (comparison.baseline.empty())
    comparison.baseline = result.baseline.empty() ? "off" : result.baseline;
  list_what_was_never_used(comparison, options);
  const auto shared = std::make_shared<const SideSets>(std::move(sets));
  for (const auto& [name, sides] : *shared) compare_set(comparison, shared, sides, options);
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
  keep_latest_versions(comparison);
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
