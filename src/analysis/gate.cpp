#include "analysis/gate.h"

#include <algorithm>
#include <set>

namespace mitsuite {
namespace {

using Item = GateDecision::Item;

GateFinding check_estimate(const Estimate& estimate, double cost_percent) {
  const double least_relative = 1 - cost_percent / 100;
  if (!estimate.replicated() || !estimate.interval) return GateFinding::no_interval;
  if (estimate.interval->high < least_relative) return GateFinding::above;
  return estimate.interval->low > least_relative ? GateFinding::below : GateFinding::straddles;
}

Item finding_for(const Pairing& pairing, GateFinding finding, std::vector<std::size_t> tests = {}) {
  return {.machine = pairing.machine,
          .pairing = &pairing,
          .finding = finding,
          .tests = std::move(tests)};
}

// What keeps a pairing from passing, whatever its intervals say.
std::optional<Item> find_doubt(const Pairing& pairing, bool needs_replicates = true) {
  if (!pairing.missing_tests.empty())
    return finding_for(pairing, GateFinding::missing_tests, pairing.missing_tests);
  if (pairing.summarized_tests == 0) return finding_for(pairing, GateFinding::no_summary);
  if (needs_replicates && !pairing.unreplicated_tests.empty())
    return finding_for(pairing, GateFinding::no_interval, pairing.unreplicated_tests);
  if (!pairing.implausible_tests.empty())
    return finding_for(pairing, GateFinding::implausible_ratio, pairing.implausible_tests);
  if (!pairing.doubtful_tests.empty())
    return finding_for(pairing, GateFinding::not_the_servers, pairing.doubtful_tests);
  if (!pairing.mostly_unpaired_tests.empty())
    return finding_for(pairing, GateFinding::mostly_unpaired, pairing.mostly_unpaired_tests);
  return std::nullopt;
}

Item check_summary(const Pairing& pairing, const Estimate& summary, double cost_percent,
                   const std::optional<Item>& doubt) {
  Item item = finding_for(pairing, check_estimate(summary, cost_percent));
  item.interval = summary.interval;
  return item.finding == GateFinding::above ? item : doubt.value_or(item);
}

std::vector<Item> check_rows(const Pairing& pairing, double cost_percent) {
  std::vector<Item> items;
  for (const Row& row : pairing.rows) {
    const GateFinding finding = check_estimate(row.job_cost, cost_percent);
    const bool is_notable = finding == GateFinding::above || finding == GateFinding::straddles;
    if (!is_notable || !row.summarized) continue;
    items.push_back(finding_for(pairing, finding, {row.test}));
    items.back().interval = row.job_cost.interval;
  }
  if (const auto doubt = find_doubt(pairing)) items.push_back(*doubt);
  if (items.empty()) items.push_back(finding_for(pairing, GateFinding::below));
  return items;
}

std::optional<Item> find_doubt(const Diff& diff, const Change& change) {
  const Pairing& after = diff.costs.pairings[change.after];
  if (!change.missing_tests.empty())
    return finding_for(after, GateFinding::missing_tests, change.missing_tests);
  if (change.summarized_tests == 0) return finding_for(after, GateFinding::no_summary);
  const auto doubt = find_doubt(after);
  return doubt ? doubt : find_doubt(diff.costs.pairings[change.before]);
}

// `why_unknown` is the finding if the shift lacks the figure.
Item check_shift(const Pairing& pairing, const Shift& shift, const GateDecision& decision,
                 const std::optional<Item>& doubt, GateFinding why_unknown) {
  std::optional<Estimate> figure = shift.speed;
  if (decision.kind == GateKind::change)
    figure = shift.cost ? std::optional(shift.cost->change) : std::nullopt;
  if (!figure) return doubt.value_or(finding_for(pairing, why_unknown));
  return check_summary(pairing, *figure, decision.cost_percent, doubt);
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

GateDecision decide(GateDecision decision, const Comparison& comparison) {
  for (Item& item : decision.items) {
    if (item.pairing != nullptr && item.pairing->emulated) item.finding = GateFinding::emulated;
  }
  for (const auto& machine : comparison.unpaired_machines)
    decision.items.push_back({.machine = machine, .finding = GateFinding::unpaired});
  std::set<std::string> sources;
  for (const auto& omission : comparison.result->omissions) sources.insert(omission.source);
  for (const auto& source : sources)
    decision.items.push_back({.machine = source, .finding = GateFinding::input_left_out});
  decision.outcome = decision.items.empty() ? GateOutcome::cannot_tell : GateOutcome::passed;
  for (const auto& item : decision.items)
    decision.outcome = std::max(decision.outcome, outcome_of(item.finding));
  return decision;
}

}  // namespace

GateOutcome outcome_of(GateFinding finding) {
  if (finding == GateFinding::below) return GateOutcome::passed;
  return finding == GateFinding::above ? GateOutcome::failed : GateOutcome::cannot_tell;
}

GateDecision check_threshold(const Comparison& comparison, double cost_percent) {
  GateDecision decision{.kind = GateKind::summary, .cost_percent = cost_percent};
  for (const Pairing* pairing : gated_pairings(comparison)) {
    const Estimate summary = pairing->summary.value_or(Estimate());
    decision.items.push_back(check_summary(*pairing, summary, cost_percent, find_doubt(*pairing)));
  }
  return decide(std::move(decision), comparison);
}

GateDecision check_each_test(const Comparison& comparison, double cost_percent) {
  GateDecision decision{.kind = GateKind::each_test, .cost_percent = cost_percent};
  for (const Pairing* pairing : gated_pairings(comparison))
    std::ranges::move(check_rows(*pairing, cost_percent), std::back_inserter(decision.items));
  return decide(std::move(decision), comparison);
}

GateDecision check_change(const Diff& diff, double cost_percent, GateKind kind) {
  GateDecision decision{.kind = kind, .cost_percent = cost_percent};
  const GateFinding why_unknown =
      kind == GateKind::speed ? GateFinding::other_hardware : GateFinding::unpaired;
  for (const Change& change : diff.changes) {
    decision.items.push_back(check_shift(diff.costs.pairings[change.after], change.summary,
                                         decision, find_doubt(diff, change), why_unknown));
  }
  for (const auto& machine : diff.unmatched_machines)
    decision.items.push_back({.machine = machine, .finding = GateFinding::unmatched});
  return decide(std::move(decision), diff.costs);
}

GateDecision check_latest_runs(const History& history, double cost_percent, GateKind kind) {
  GateDecision decision{.kind = kind, .cost_percent = cost_percent};
  for (const History::Line& line : history.lines) {
    const History::Run& run = line.runs.back();
    const Pairing& pairing = history.pairing_of(run);
    const bool knows_spread = (kind == GateKind::speed ? run.speed : run.cost).knows_spread;
    std::optional<Item> doubt = find_doubt(pairing, !knows_spread);
    if (!run.missing_tests.empty())
      doubt = finding_for(pairing, GateFinding::missing_tests, run.missing_tests);
    const bool lacks_baseline = kind == GateKind::change && !pairing.has_baseline();
    decision.items.push_back(
        check_shift(pairing, run.against_earlier(), decision, doubt,
                    lacks_baseline ? GateFinding::unpaired : GateFinding::no_earlier_run));
  }
  return decide(std::move(decision), history.costs);
}

}  // namespace mitsuite
