#include <fmt/format.h>

#include <algorithm>

#include "formats/text/xml_writer.h"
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

struct JunitCase {
  std::string group;
  std::string name;
  GateOutcome outcome = GateOutcome::passed;
  std::string text;
};

using JunitCases = std::vector<JunitCase>;

void write_junit_counts(XmlWriter& xml, const JunitCases& cases) {
  xml.attribute("tests", std::to_string(cases.size()));
  xml.attribute("failures", std::to_string(std::ranges::count(cases, GateOutcome::failed,
                                                              &JunitCase::outcome)));
  xml.attribute("errors", std::to_string(std::ranges::count(cases, GateOutcome::cannot_tell,
                                                            &JunitCase::outcome)));
}

void write_junit_case(XmlWriter& xml, const JunitCase& one) {
  xml.open("testcase");
  xml.attribute("classname", one.group);
  xml.attribute("name", one.name);
  xml.attribute("time", "0");
  if (one.outcome == GateOutcome::passed) {
    xml.open("system-out");
  } else {
    xml.open(one.outcome == GateOutcome::failed ? "failure" : "error");
    xml.attribute("message", one.text);
  }
  xml.text(one.text);
  xml.close();
  xml.close();
}

class JunitWriter {
 public:
  JunitWriter(const Comparison& comparison, const Answers& answers) : comparison_(comparison) {
    suites_.emplace_back("figures", JunitCases());
    add_case("mitsuite", "answer", GateOutcome::passed, answers.headline);
  }

  void add_case(const std::string& group, const std::string& name, GateOutcome outcome,
                const std::string& text) {
    // Some servers show only one of two cases with the same names.
    const int count = ++times_added_[valid_text(group + "\n" + name)];
    suites_.back().second.push_back(
        {group, count == 1 ? name : fmt::format("{} ({})", name, count), outcome, text});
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
    JunitCases all;
    for (const auto& [name, cases] : suites_) all.insert(all.end(), cases.begin(), cases.end());
    XmlWriter xml("testsuites");
    xml.attribute("name", "mitsuite");
    write_junit_counts(xml, all);
    for (const auto& [name, cases] : suites_) {
      xml.open("testsuite");
      xml.attribute("name", name);
      write_junit_counts(xml, cases);
      for (const JunitCase& one : cases) write_junit_case(xml, one);
      xml.close();
    }
    return xml.finish();
  }

 private:
  void add_gate(const GateDecision& gate) {
    const std::string name = fmt::format("{} {}", gate_option(gate.kind), gate.cost_percent);
    suites_.emplace_back(name, JunitCases());
    if (gate.items.empty()) add_case("mitsuite", name, gate.outcome, "There is nothing to check.");
    for (const GateDecision::Item& item : gate.items) {
      const bool is_of_one_test = gate.kind == GateKind::each_test && item.tests.size() == 1;
      add_case(item.pairing == nullptr ? item.machine : group_of(*item.pairing),
               is_of_one_test ? name + ": " + comparison_.test_names[item.tests.front()] : name,
               item.outcome, capitalized(gate_finding_text(comparison_, gate, item)) + ".");
    }
  }

  const Comparison& comparison_;
  std::vector<std::pair<std::string, JunitCases>> suites_;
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
  for (const Change& change : diff.changes()) {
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
    if (line.is_retired) continue;
    const Pairing& pairing = history.pairing_of(line.runs.back());
    junit.add_costs(pairing);
    junit.add_missing_tests(pairing, line.runs.back().missing_tests);
  }
  return std::move(junit).text(gates);
}

}  // namespace mitsuite
