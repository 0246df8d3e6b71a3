#include "analysis/attribution.h"

#include <algorithm>
#include <cmath>

#include "analysis/normalize.h"

namespace mitsuite {
namespace {

using SamplesByConfiguration = std::map<std::string, std::vector<const Sample*>>;

Attribution::TestCosts costs_of_test(const Result& result, std::size_t test,
                                     SamplesByConfiguration& samples,
                                     const std::vector<const Visit*>& lone_visits) {
  std::vector<const Sample*> unused;
  const TestSides whole{test, samples["default"], samples["off"]};
  Attribution::TestCosts costs{test, normalize_test(result, whole, unused).estimate};
  std::vector<TestSides> parts;
  bool complete = true;
  for (const Visit* visit : lone_visits) {
    const TestSides sides{test, samples["default"], samples[visit->configuration]};
    const bool measured = !sides.baseline_samples.empty();
    costs.switches.push_back(
        measured ? std::optional(normalize_test(result, sides, unused).estimate) : std::nullopt);
    const bool counted_by_another = std::ranges::any_of(lone_visits, [&](const Visit* other) {
      return other->lone_switch->name == visit->lone_switch->within;
    });
    if (counted_by_another) continue;
    complete = complete && measured;
    parts.push_back(sides);
  }
  if (complete) costs.unexplained = remainder_of(result, whole, parts);
  return costs;
}

}  // namespace

std::optional<double> Attribution::TestCosts::share_of(const Estimate& part) const {
  const bool in_doubt = total.relative >= 1 || (total.interval && total.interval->high >= 1);
  return in_doubt ? std::nullopt
                  : std::optional(std::log(part.relative) / std::log(total.relative));
}

std::optional<Attribution> attribute_costs(const Result& result, const std::string& machine) {
  const Visit* usual = nullptr;
  std::vector<const Visit*> lone_visits;  // One for each configuration.
  for (const auto& visit : result.visits) {
    if (visit.machine != machine || visit.dropped) continue;
    if (visit.configuration == "default") usual = &visit;
    if (visit.lone_switch &&
        std::ranges::count(lone_visits, visit.configuration, &Visit::configuration) == 0)
      lone_visits.push_back(&visit);
  }
  if (usual == nullptr || lone_visits.empty()) return std::nullopt;
  std::ranges::sort(lone_visits, {}, &Visit::configuration);
  Attribution attribution{machine, usual->emulated};
  for (const Visit* visit : lone_visits)
    attribution.switches.push_back(
        {*visit->lone_switch, protection_differences(usual->state, visit->state)});
  for (std::size_t index = 0; index < result.tests.size(); ++index) {
    const Test& test = result.tests[index];
    SamplesByConfiguration samples;
    for (const auto& sample : test.samples) {
      const Visit& visit = result.visits[sample.visit];
      if (visit.machine == machine && is_usable(sample))
        samples[visit.configuration].push_back(&sample);
    }
    if (test.primary && test.direction != Direction::none && samples.contains("default") &&
        samples.contains("off")) {
      attribution.tests.push_back(costs_of_test(result, index, samples, lone_visits));
    }
  }
  return attribution.tests.empty() ? std::nullopt : std::optional(attribution);
}

}  // namespace mitsuite
