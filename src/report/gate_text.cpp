#include "report/gate_text.h"

#include <fmt/format.h>

#include "report/phrases.h"

namespace mitsuite {
namespace {

const char* outcome_word(GateOutcome outcome) {
  if (outcome == GateOutcome::passed) return "passed";
  return outcome == GateOutcome::failed ? "failed" : "cannot tell";
}

// "the cost's interval, +1.0% to +2.0%, lies below 5%"
std::string interval_finding(const Comparison& comparison, const GateDecision& decision,
                             const GateDecision::Item& item, const char* verb) {
  if (!item.interval)
    return fmt::format("the interval of every primary test {} {}%", verb, decision.cost_percent);
  std::string subject = "the cost's interval";
  if (decision.kind == GateKind::change) subject = "the interval of the further loss";
  if (decision.kind == GateKind::each_test)
    subject += " in " + test_list_text(comparison, item.tests);
  return fmt::format("{}, {}, {} {}%", subject, cost_range_text(item.interval), verb,
                     decision.cost_percent);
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
      return "there is no interval, for lack of a second visit a side in " +
             test_list_text(comparison, item.tests);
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
        item.pairing == nullptr ? item.machine : pairing_title(*item.pairing);
    gate.push_back(fmt::format("{}: {}: {}.", subject, outcome_word(outcome_of(item.finding)),
                               gate_finding_text(comparison, decision, item)));
  }
  const char* option = decision.kind == GateKind::each_test ? "--fail-each-above" : "--fail-above";
  gate.push_back(
      fmt::format("{} {}: {}.", option, decision.cost_percent, outcome_word(decision.outcome)));
  return gate;
}

}  // namespace mitsuite
