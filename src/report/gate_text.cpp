#include "report/gate_text.h"

#include <fmt/core.h>

#include "report/phrases.h"

namespace mitsuite {
namespace {

const char* outcome_word(GateOutcome outcome) {
  if (outcome == GateOutcome::passed) return "passed";
  return outcome == GateOutcome::failed ? "failed" : "cannot tell";
}

std::string finding_text(const Comparison& comparison, const GateDecision::Item& item,
                         double cost_percent) {
  const auto interval_that = [&](const char* verb) {
    const Estimate summary = item.pairing->summary.value_or(Estimate());
    return fmt::format("the cost's interval, {}, {} {}%", cost_range_text(summary.interval), verb,
                       cost_percent);
  };
  switch (item.finding) {
    case GateFinding::below:
      return interval_that("lies below");
    case GateFinding::above:
      return interval_that("lies above");
    case GateFinding::straddles:
      return interval_that("includes");
    case GateFinding::no_interval:
      return "the summary has no interval, for lack of a second visit a side in " +
             test_list_text(comparison, item.pairing->unreplicated_tests);
    case GateFinding::no_summary:
      return "no primary test could be compared";
    case GateFinding::missing_tests:
      return missing_tests_text(comparison, item.pairing->missing_tests);
    case GateFinding::implausible_ratio:
      return "check the units and separators of " +
             test_list_text(comparison, item.pairing->implausible_tests);
    case GateFinding::mostly_unpaired:
      return "most visits are left out, since they are in no complete round, in " +
             test_list_text(comparison, item.pairing->mostly_unpaired_tests);
    case GateFinding::unpaired:
      break;
  }
  return fmt::format("it needs both '{}' and another configuration", comparison.baseline);
}

}  // namespace

std::vector<std::string> gate_lines(const Comparison& comparison, const GateDecision& decision) {
  std::vector<std::string> gate;
  gate.reserve(decision.items.size() + 1);
  for (const auto& item : decision.items) {
    const std::string subject =
        item.pairing == nullptr ? item.machine : pairing_title(comparison, *item.pairing);
    gate.push_back(fmt::format("{}: {}: {}.", subject, outcome_word(outcome_of(item.finding)),
                               finding_text(comparison, item, decision.cost_percent)));
  }
  gate.push_back(
      fmt::format("--fail-above {}: {}.", decision.cost_percent, outcome_word(decision.outcome)));
  return gate;
}

}  // namespace mitsuite
