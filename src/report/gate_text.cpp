#include "report/gate_text.h"

#include <fmt/format.h>

#include <algorithm>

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
  switch (item.finding) {
    case GateFinding::below:
      return interval_finding(comparison, decision, item, "lies below");
    case GateFinding::above:
      return interval_finding(comparison, decision, item, "lies above");
    case GateFinding::straddles:
      return interval_finding(comparison, decision, item, "includes");
    case GateFinding::no_interval:
      return "there is no interval, for lack of a second visit a side" +
             (item.tests.empty() ? "" : " in " + test_list_text(comparison, item.tests));
    case GateFinding::emulated:
      return "the processor was emulated, so the figures are not what a machine pays";
    case GateFinding::no_earlier_run:
      return "no earlier run has its tests";
    case GateFinding::other_hardware:
      return "the hardware differs, so the speeds are not compared";
    case GateFinding::unmatched:
      return "it does not have a cost both before and after";
    case GateFinding::input_left_out:
      return "scores in it may have been left out; see 'Left out'";
    case GateFinding::no_summary:
      return "no primary test could be compared";
    case GateFinding::missing_tests:
      return missing_tests_text(comparison, item.tests);
    case GateFinding::implausible_ratio:
      return "check the units and separators of " + test_list_text(comparison, item.tests);
    case GateFinding::mostly_unpaired:
      return "most visits are left out, since they are in no complete round, in " +
             test_list_text(comparison, item.tests);
    case GateFinding::not_the_servers:
      return fmt::format("the figure of {} may miss what its server pays",
                         test_list_text(comparison, item.tests));
    case GateFinding::unpaired:
      break;
  }
  return fmt::format("it needs both '{}' and another configuration", comparison.baseline);
}

std::vector<std::string> gate_lines(const Comparison& comparison, const GateDecision& decision,
                                    std::size_t most_items) {
  std::vector<GateDecision::Item> items = decision.items;
  if (items.size() > most_items) {
    std::ranges::stable_sort(items, std::greater(), [](const auto& item) {
      return std::pair(outcome_of(item.finding), -item.interval.value_or(Interval{1, 1}).high);
    });
    items.resize(most_items);
  }
  std::vector<std::string> gate;
  gate.reserve(items.size() + 1);
  for (const auto& item : items) {
    gate.push_back(fmt::format("{}: {}: {}.", gate_subject(item),
                               outcome_word(outcome_of(item.finding)),
                               gate_finding_text(comparison, decision, item)));
  }
  gate.push_back(fmt::format("{} {}: {}.", gate_option(decision.kind), decision.cost_percent,
                             outcome_word(decision.outcome)));
  if (items.size() == decision.items.size()) return gate;
  const auto deciding = std::ranges::count(
      decision.items, decision.outcome, [](const auto& item) { return outcome_of(item.finding); });
  gate.back() += fmt::format(" That goes for {} of {}.", deciding, decision.items.size());
  return gate;
}

}  // namespace mitsuite
