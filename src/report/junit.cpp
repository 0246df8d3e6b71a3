#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "report/answers.h"
#include "report/change_text.h"
#include "report/gate_text.h"
#include "report/phrases.h"
#include "report/report.h"
#include "text/text.h"

// JUnit's XML, as CI servers read it: a suite with the figures, and one for each gate. What a gate
// cannot tell is an error, since a skipped test would look like a pass.
namespace mitsuite {
namespace {

class JunitWriter {
 public:
  JunitWriter(const Comparison& comparison, const Answers& answers)
      : comparison_(comparison), root_(document_.append_child("testsuites")) {
    root_.append_attribute("name") = "mitsuite";
    add_counts(root_);
    open_suite("figures");
    add_case("mitsuite", "answer", GateOutcome::passed, answers.headline);
  }

  void add_case(const std::string& group, const std::string& name, GateOutcome outcome,
                const std::string& text) {
    pugi::xml_node node = suite_.append_child("testcase");
    node.append_attribute("classname") = valid_text(group).c_str();
    // Some servers show only one of two cases with the same names.
    const int count = ++times_added_[valid_text(group + "\n" + name)];
    node.append_attribute("name") =
        valid_text(count == 1 ? name : fmt::format("{} ({})", name, count)).c_str();
    node.append_attribute("time") = 0;
    raise_count("tests");
    const std::string message = valid_text(text);
    if (outcome == GateOutcome::passed) {
      node.append_child("system-out").text() = message.c_str();
      return;
    }
    const bool failed = outcome == GateOutcome::failed;
    raise_count(failed ? "failures" : "errors");
    pugi::xml_node problem = node.append_child(failed ? "failure" : "error");
    problem.append_attribute("message") = message.c_str();
    problem.text() = message.c_str();
  }

  void add_missing_tests(const Pairing& pairing, const std::vector<std::size_t>& tests) {
    for (const std::size_t test : tests)
      add_case(group_of(pairing), comparison_.test_names[test], GateOutcome::cannot_tell,
               "It failed, or did not run.");
  }

  void add_costs(const Pairing& pairing) {
    for (const Row& row : pairing.rows) {
      if (!row.primary || !pairing.has_baseline()) continue;
      const Wording wording = wording_of(comparison_.result->tests[row.test]);
      add_case(group_of(pairing), comparison_.test_names[row.test], GateOutcome::passed,
               fmt::format("{} ({}): {}", figure_text(row.estimate.relative, wording),
                           interval_text(row.estimate.interval, wording),
                           verdict_text(row.estimate, wording)));
    }
  }

  // Without the machine's version, so that a server follows the case through an update.
  std::string group_of(const Pairing& pairing) const {
    return marked_name(
        comparison_.result->visits[pairing.visits.front()].machine + ": " + pairing.configuration,
        pairing.emulated);
  }

  std::string text(const GateDecisions& gates) && {
    for (const GateDecision& gate : gates) add_gate(gate);
    std::ostringstream stream;
    document_.save(stream, "  ", pugi::format_indent, pugi::encoding_utf8);
    return stream.str();
  }

 private:
  static void add_counts(pugi::xml_node node) {
    for (const char* name : {"tests", "failures", "errors"}) node.append_attribute(name) = 0;
  }

  void open_suite(const std::string& name) {
    suite_ = root_.append_child("testsuite");
    suite_.append_attribute("name") = name.c_str();
    add_counts(suite_);
  }

  void raise_count(const char* name) {
    for (const pugi::xml_node node : {root_, suite_})
      node.attribute(name) = node.attribute(name).as_ullong() + 1;
  }

  void add_gate(const GateDecision& gate) {
    const std::string name = fmt::format("{} {}", gate_option(gate.kind), gate.cost_percent);
    open_suite(name);
    if (gate.items.empty()) add_case("mitsuite", name, gate.outcome, "There is nothing to check.");
    for (const GateDecision::Item& item : gate.items) {
      const bool is_of_one_test = gate.kind == GateKind::each_test && item.tests.size() == 1;
      add_case(item.pairing == nullptr ? item.machine : group_of(*item.pairing),
               is_of_one_test ? name + ": " + comparison_.test_names[item.tests.front()] : name,
               outcome_of(item.finding),
               capitalized(gate_finding_text(comparison_, gate, item)) + ".");
    }
  }

  const Comparison& comparison_;
  pugi::xml_document document_;
  pugi::xml_node root_;
  pugi::xml_node suite_;
  std::map<std::string, int> times_added_;
};

}  // namespace

std::string comparison_junit(const Comparison& comparison, const GateDecisions& gates) {
  JunitWriter junit(comparison, comparison_answers(comparison));
  for (const auto* pairings : {&comparison.pairings, &comparison.empty_pairings}) {
    for (const Pairing& pairing : *pairings) {
      if (pairing.superseded) continue;
      junit.add_costs(pairing);
      junit.add_missing_tests(pairing, pairing.missing_tests);
    }
  }
  return std::move(junit).text(gates);
}

std::string diff_junit(const Diff& diff, const GateDecisions& gates) {
  JunitWriter junit(diff.costs, diff_answers(diff));
  for (const Change& change : diff.changes) {
    const Pairing& after = diff.costs.pairings[change.after];
    for (const Change::TestChange& row : change.rows) {
      if (!row.primary || !row.shift.is_known()) continue;
      junit.add_case(junit.group_of(after), diff.costs.test_names[row.test], GateOutcome::passed,
                     shift_lead(row.shift) + " " + capitalized(shift_figures(row.shift)) + ".");
    }
    junit.add_missing_tests(after, change.missing_tests);
  }
  return std::move(junit).text(gates);
}

std::string history_junit(const History& history, const GateDecisions& gates) {
  JunitWriter junit(history.costs, history_answers(history));
  for (const History::Line& line : history.lines) {
    const Pairing& pairing = history.pairing_of(line.runs.back());
    junit.add_costs(pairing);
    junit.add_missing_tests(pairing, line.runs.back().missing_tests);
  }
  return std::move(junit).text(gates);
}

}  // namespace mitsuite
