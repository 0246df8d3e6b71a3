#include "analysis/gate.h"

#include <algorithm>
#include <set>

namespace mitsuite {
namespace {

using Item = GateDecision::Item;

Item blocked_by(const Pairing& pairing, const Finding& obstacle) {
  return {.machine = pairing.machine,
          .pairing = &pairing,
          .obstacle = obstacle,
          .tests = obstacle.tests};
}

// What keeps a pairing from passing, whatever its intervals say.
std::optional<Finding> find_obstacle(const Pairing& pairing, bool needs_replicates = true) {
  for (const Finding& one : pairing.obstacles) {
    if (needs_replicates || !one.is(finding::no_interval)) return one;
  }
  return std::nullopt;
}

// An interval above the threshold fails whatever else is wrong, unless no real machine gave it.
Item check_estimate(const Pairing& pairing, const Estimate& estimate, double cost_percent,
                    const std::optional<Finding>& obstacle) {
  if (pairing.emulated) return blocked_by(pairing, {&finding::emulated});
  if (!estimate.replicated() || !estimate.interval)
    return blocked_by(pairing, obstacle.value_or(Finding{&finding::no_interval}));
  const double least_relative = 1 - cost_percent / 100;
  Item item{.machine = pairing.machine, .pairing = &pairing, .interval = estimate.interval};
  if (estimate.interval->high < least_relative) {
    item.outcome = GateOutcome::failed;
  } else if (obstacle) {
    return blocked_by(pairing, *obstacle);
  } else if (estimate.interval->low > least_relative) {
    item.outcome = GateOutcome::passed;
  }
  return item;
}

std::vector<Item> check_rows(const Pairing& pairing, double cost_percent) {
  std::vector<Item> items;
  for (const Row& row : pairing.rows) {
    Item item = check_estimate(pairing, row.job_cost, cost_percent, std::nullopt);
    if (!row.summarized || item.obstacle || item.outcome == GateOutcome::passed) continue;
    item.tests = {row.test};
    items.push_back(std::move(item));
  }
  if (const auto obstacle = find_obstacle(pairing)) items.push_back(blocked_by(pairing, *obstacle));
  if (items.empty())
    items.push_back(
        {.machine = pairing.machine, .pairing = &pairing, .outcome = GateOutcome::passed});
  return items;
}

Finding why_not_compared(const History& history, const History::Entry& run, GateKind kind) {
  if (kind == GateKind::change && !history.pairing_of(run).has_baseline())
    return {&finding::nothing_to_compare};
  if (kind == GateKind::speed && run.change && !run.change->hardware.empty())
    return {.type = &finding::speeds_not_compared, .values = {"the hardware differs"}};
  if (kind == GateKind::speed && run.change && !run.change->pacing.empty())
    return {.type = &finding::speeds_not_compared,
            .values = {"the runs differ in " + describe(run.change->pacing)}};
  return {&finding::no_earlier_run};
}

Item check_line(const History& history, const History::Line& line, const GateDecision& decision) {
  const History::Entry& run = line.runs.back();
  const Pairing& pairing = history.pairing_of(run);
  const Standing& standing = decision.kind == GateKind::speed ? run.speed : run.cost;
  // The spread between runs stands in for replicates.
  std::optional<Finding> obstacle = find_obstacle(pairing, !standing.knows_spread);
  if (!obstacle && line.runs.size() == 2)
    obstacle = find_obstacle(history.pairing_of(line.runs.front()));
  if (!run.missing_tests.empty() && !pairing.emulated)
    obstacle = {&finding::missing_tests, run.missing_tests};
  if (!standing.against_earlier)
    return blocked_by(pairing, obstacle.value_or(why_not_compared(history, run, decision.kind)));
  return check_estimate(pairing, standing.against_earlier->change, decision.cost_percent, obstacle);
}

std::vector<const Pairing*> gated_pairings(const Comparison& comparison) {
  using Measured = std::tuple<std::string_view, std::string_view, std::size_t>;
  const auto tests_of = [&](const Pairing& pairing) {
    const std::string& machine = comparison.result->visits[pairing.visits.front()].machine;
    std::set<Measured> tests;
    for (const std::size_t test : pairing.missing_tests)
      tests.emplace(machine, pairing.configuration, test);
    for (const std::size_t test : pairing.measured_work())
      tests.emplace(machine, pairing.configuration, test);
    return tests;
  };
  std::vector<const Pairing*> gated;
  for (const auto* pairings : {&comparison.pairings, &comparison.empty_pairings}) {
    for (const Pairing& pairing : *pairings) gated.push_back(&pairing);
  }
  if (std::ranges::none_of(gated, &Pairing::superseded)) return gated;
  std::set<Measured> current;
  for (const Pairing* pairing : gated) {
    if (!pairing->superseded) current.merge(tests_of(*pairing));
  }
  std::erase_if(gated, [&](const Pairing* pairing) {
    return pairing->superseded && std::ranges::includes(current, tests_of(*pairing));
  });
  return gated;
}

// Adds the obstacles that belong to no pairing, such as an input that was not read.
GateDecision decide(GateDecision decision, const Comparison& comparison) {
  for (const Finding& one : comparison.findings) {
    if (!one.type->blocks_gate() || one.visit || !one.tests.empty()) continue;
    std::string subject =
        one.machine.empty() ? std::get<std::string>(one.values.front()) : one.machine;
    if (!one.configuration.empty()) subject += ": " + one.configuration;
    decision.items.push_back({.machine = subject, .obstacle = one});
  }
  decision.outcome = decision.items.empty() ? GateOutcome::cannot_tell : GateOutcome::passed;
  for (const auto& item : decision.items)
    decision.outcome = std::max(decision.outcome, item.outcome);
  return decision;
}

}  // namespace

GateDecision check_threshold(const Comparison& comparison, double cost_percent) {
  GateDecision decision{.kind = GateKind::summary, .cost_percent = cost_percent};
  for (const Pairing* pairing : gated_pairings(comparison)) {
    const Estimate summary = pairing->summary.value_or(Estimate());
    decision.items.push_back(
        check_estimate(*pairing, summary, cost_percent, find_obstacle(*pairing)));
  }
  return decide(std::move(decision), comparison);
}

GateDecision check_each_test(const Comparison& comparison, double cost_percent) {
  GateDecision decision{.kind = GateKind::each_test, .cost_percent = cost_percent};
  for (const Pairing* pairing : gated_pairings(comparison))
    std::ranges::move(check_rows(*pairing, cost_percent), std::back_inserter(decision.items));
  return decide(std::move(decision), comparison);
}

GateDecision check_latest_runs(const History& history, double cost_percent, GateKind kind) {
  GateDecision decision{.kind = kind, .cost_percent = cost_percent};
  for (const History::Line& line : history.lines) {
    if (!line.is_retired) decision.items.push_back(check_line(history, line, decision));
  }
  return decide(std::move(decision), history.costs);
}

}  // namespace mitsuite
