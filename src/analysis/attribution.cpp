#include "analysis/attribution.h"

#include <algorithm>
#include <cmath>

#include "analysis/summary.h"

namespace mitsuite {
namespace {

// A configuration with all protections on but one.
struct LoneSide {
  const SideSamples* side = nullptr;
  const Visit* visit = nullptr;
  LoneSwitch lone;
};

std::vector<LoneSide> lone_sides(const Result& result, const SidesByConfiguration& sides) {
  std::vector<LoneSide> found;
  for (const auto& [configuration, side] : sides) {
    for (const std::size_t index : side.visits) {
      const Visit& visit = result.visits[index];
      if (!visit.lone_switch || visit.dropped) continue;
      found.push_back({.side = &side, .visit = &visit, .lone = *visit.lone_switch});
      break;
    }
  }
  return found;
}

Attribution::TestCosts costs_of_test(const Result& result, const TestSides& default_against_off,
                                     const std::vector<LoneSide>& switches) {
  const std::size_t test = default_against_off.test;
  const NormalizedTest whole = normalize_test(result, default_against_off);
  Attribution::TestCosts costs{.test = test, .total = whole.row.estimate};
  std::vector<NormalizedTest> parts;
  bool has_all_parts = true;
  for (const LoneSide& one : switches) {
    const bool counted_by_another = std::ranges::any_of(
        switches, [&](const LoneSide& other) { return other.lone.name == one.lone.within; });
    const TestSides sides{.test = test,
                          .samples = default_against_off.samples,
                          .baseline_samples = usable_samples(one.side->samples_of(test))};
    if (sides.baseline_samples.empty()) {
      costs.switches.emplace_back();
      has_all_parts = has_all_parts && counted_by_another;
      continue;
    }
    NormalizedTest part = normalize_test(result, sides);
    costs.switches.emplace_back(part.row.estimate);
    if (!counted_by_another) parts.push_back(std::move(part));
  }
  if (has_all_parts) costs.unexplained = remainder_of(result, whole, parts);
  return costs;
}

}  // namespace

std::optional<double> Attribution::TestCosts::share_of(const Estimate& part) const {
  const bool in_doubt = total.relative >= 1 || (total.interval && total.interval->high >= 1);
  return in_doubt ? std::nullopt
                  : std::optional(std::log(part.relative) / std::log(total.relative));
}

std::optional<Attribution> attribute_costs(const Result& result,
                                           const std::vector<ServedJob>& served_jobs,
                                           const SidesByConfiguration& sides) {
  const std::vector<LoneSide> switches = lone_sides(result, sides);
  if (switches.empty() || !sides.contains("default") || !sides.contains("off")) return std::nullopt;
  const SideSamples& all_on = sides.at("default");
  const SideSamples& all_off = sides.at("off");
  const Visit& default_visit = result.visits[all_on.visits.back()];
  Attribution attribution{.machine = default_visit.versioned_machine(),
                          .emulated = default_visit.emulated};
  for (const LoneSide& one : switches) {
    attribution.switches.push_back(
        {.lone = one.lone,
         .changes = protection_differences(default_visit.state, one.visit->state)});
  }
  const JobLimits limits = find_limits(result, served_jobs, all_on, all_off);
  for (const auto& [index, samples] : all_on.samples_by_test) {
    const Test& test = result.tests[index];
    if (!gives_cost(result, limits, index) || test.direction == Direction::none) continue;
    const TestSides whole{.test = index,
                          .samples = usable_samples(samples),
                          .baseline_samples = usable_samples(all_off.samples_of(index))};
    if (whole.samples.empty() || whole.baseline_samples.empty()) continue;
    attribution.tests.push_back(costs_of_test(result, whole, switches));
  }
  if (attribution.tests.empty()) return std::nullopt;
  return attribution;
}

}  // namespace mitsuite
