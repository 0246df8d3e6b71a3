#include "analysis/comparison.h"

#include <algorithm>

#include "analysis/attribution.h"
#include "analysis/groups.h"
#include "analysis/pairing.h"
#include "analysis/samples.h"

namespace mitsuite {
namespace {

std::optional<left_out::Reason> why_unpaired(const Comparison& comparison, const SideSamples& side,
                                             const SidesByConfiguration& sides) {
  const bool dropped = std::ranges::all_of(
      side.visits, [&](std::size_t visit) { return comparison.result->visits[visit].dropped; });
  if (dropped) return left_out::SwitchChangedNothing{};
  if (!sides.contains(comparison.baseline)) return left_out::NoBaseline{};
  if (sides.size() == 1) return left_out::OnlyBaseline{};
  return std::nullopt;
}

void compare_machine(Comparison& comparison, const std::string& machine,
                     const SidesByConfiguration& sides) {
  const Result& result = *comparison.result;
  const auto attribution = attribute_costs(result, sides);
  if (attribution) comparison.attributions.push_back(*attribution);
  bool paired = false;
  for (const auto& [configuration, side] : sides) {
    if (const auto reason = why_unpaired(comparison, side, sides)) {
      comparison.left_out.push_back(
          {.machine = machine, .configuration = configuration, .reason = *reason});
      continue;
    }
    if (configuration == comparison.baseline) continue;
    Pairing pairing = compare_sides(comparison, side, sides.at(comparison.baseline));
    pairing.attributed = attribution && result.visits[side.visits.front()].lone_switch;
    auto& list = pairing.rows.empty() ? comparison.empty_pairings : comparison.pairings;
    list.push_back(std::move(pairing));
    paired = true;
  }
  if (!paired) comparison.unpaired_machines.push_back(machine);
}

}  // namespace

Comparison compare(const Result& result, const CompareOptions& options) {
  Comparison comparison{
      .result = &result, .baseline = options.baseline, .test_names = distinct_names(result.tests)};
  if (comparison.baseline.empty())
    comparison.baseline = result.baseline.empty() ? "off" : result.baseline;
  for (const auto& [machine, sides] : samples_by_machine(result, options.machine))
    compare_machine(comparison, machine, sides);
  comparison.chance_verdicts = 0.05 * static_cast<double>(comparison.judged_rows);
  const auto group_key = options.group_key;
  if (group_key) group_machines(comparison, *group_key);
  return comparison;
}

}  // namespace mitsuite
