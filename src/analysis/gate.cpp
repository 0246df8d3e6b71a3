#include "analysis/gate.h"

#include <algorithm>

namespace mitsuite {
namespace {

GateFinding check_pairing(const Pairing& pairing, double least_relative) {
  const auto interval = pairing.summary ? pairing.summary->interval : std::nullopt;
  if (interval && interval->high < least_relative) return GateFinding::above;
  if (!pairing.missing_tests.empty()) return GateFinding::missing_tests;
  if (!pairing.summary) return GateFinding::no_summary;
  if (!interval) return GateFinding::no_interval;
  if (!pairing.implausible_tests.empty()) return GateFinding::implausible_ratio;
  if (!pairing.mostly_unpaired_tests.empty()) return GateFinding::mostly_unpaired;
  return interval->low > least_relative ? GateFinding::below : GateFinding::straddles;
}

}  // namespace

GateOutcome outcome_of(GateFinding finding) {
  if (finding == GateFinding::below) return GateOutcome::passed;
  return finding == GateFinding::above ? GateOutcome::failed : GateOutcome::cannot_tell;
}

GateDecision check_threshold(const Comparison& comparison, double cost_percent) {
  const double least_relative = 1 - cost_percent / 100;
  GateDecision decision{.cost_percent = cost_percent};
  for (const auto* pairings : {&comparison.pairings, &comparison.empty_pairings}) {
    for (const Pairing& pairing : *pairings) {
      decision.items.push_back({.machine = pairing.machine,
                                .pairing = &pairing,
                                .finding = check_pairing(pairing, least_relative)});
    }
  }
  for (const auto& machine : comparison.unpaired_machines)
    decision.items.push_back({.machine = machine, .finding = GateFinding::unpaired});

  decision.outcome = decision.items.empty() ? GateOutcome::cannot_tell : GateOutcome::passed;
  for (const auto& item : decision.items)
    decision.outcome = std::max(decision.outcome, outcome_of(item.finding));
  return decision;
}

}  // namespace mitsuite
