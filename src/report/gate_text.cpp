#include "report/gate_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/finding_text.h"
#include "report/phrases.h"

namespace mitsuite {
namespace {

const char* outcome_word(GateOutcome outcome) {
  if (outcome == GateOutcome::passed) return "passed";
  return outcome == GateOutcome::failed ? "failed" : "cannot tell";
}

std::string interval_finding(const Comparison& comparison, const GateDecision& decision,
                             const GateDecision::Item& item, const char* verb) {
  if (!item.interval)
    return fmt::format("the interval of every primary test {} {}%", verb, decision.cost_percent);
  std::string subject = "the cost's interval";
  if (decision.kind == GateKind::change) subject = "the interval of the further loss";
  if (decision.kind == GateKind::speed) subject = "the interval of the speed lost";
  if (decision.kind == GateKind::each_test)
    subject += " in " + test_list_text(comparison, item.tests);
  return fmt::format("{}, {}, {} {}%", subject, cost_range_text(item.interval), verb,
                     decision.cost_percent);
}

std::string gate_subject(const GateDecision::Item& item) {
  return item.pairing == nullptr ? item.machine : pairing_title(*item.pairing);
}

}  // namespace

const char* gate_option(GateKind kind) {
  if (kind == GateKind::speed) return "--fail-slower";
  return kind == GateKind::each_test ? "--fail-each-above" : "--fail-above";
}

std::string gate_finding_text(const Comparison& comparison, const GateDecision& decision,
                              const GateDecision::Item& item) {
  if (item.obstacle) return gate_text_of(comparison, *item.obstacle);
  if (item.outcome == GateOutcome::cannot_tell)
    return interval_finding(comparison, decision, item, "includes");
  return interval_finding(comparison, decision, item,
                          item.outcome == GateOutcome::passed ? "lies below" : "lies above");
}

std::vector<std::string> gate_lines(const Comparison& comparison, const GateDecision& decision,
                                    std::size_t most_items) {
  std::vector<GateDecision::Item> items = decision.items;
  if (items.size() > most_items) {
    std::ranges::stable_sort(items, std::greater(), [](const auto& item) {
      return std::pair(item.outcome, -item.interval.value_or(Interval{1, 1}).high);
    });
    items.resize(most_items);
  }
  std::vector<std::string> gate;
  gate.reserve(items.size() + 1);
  for (const auto& item : items) {
    gate.push_back(fmt::format("{}: {}: {}.", gate_subject(item), outcome_word(item.outcome),
                               gate_finding_text(comparison, decision, item)));
  }
  gate.push_back(fmt::format("{} {}: {}.", gate_option(decision.kind), decision.cost_percent,
                             outcome_word(decision.outcome)));
  if (items.size() == decision.items.size()) return gate;
  const auto deciding =
      std::ranges::count(decision.items, decision.outcome, &GateDecision::Item::outcome);
  gate.back() += fmt::format(" That goes for {} of {}.", deciding, decision.items.size());
  return gate;
}

}  // namespace mitsuite
