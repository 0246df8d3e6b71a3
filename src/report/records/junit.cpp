#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formats/text/xml_writer.h"
#include "report/gate_text.h"
#include "report/phrases.h"
#include "report/records/columns.h"
#include "text/text.h"

// JUnit's XML, as CI servers read it: a suite with the figures, and one for each gate. What a gate
// cannot tell is an error, since a skipped test would look like a pass.
namespace mitsuite {
namespace {

using JunitCases = std::vector<Record::TestCase>;

void write_junit_counts(XmlWriter& xml, const JunitCases& cases) {
  xml.attribute("tests", std::to_string(cases.size()));
  xml.attribute("failures", std::to_string(std::ranges::count(cases, GateOutcome::failed,
                                                              &Record::TestCase::outcome)));
  xml.attribute("errors", std::to_string(std::ranges::count(cases, GateOutcome::cannot_tell,
                                                            &Record::TestCase::outcome)));
}

void write_junit_case(XmlWriter& xml, const Record::TestCase& one) {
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

JunitCases cases_of_gate(const Comparison& comparison, const GateDecision& gate,
                         const std::string& name) {
  if (gate.items.empty()) return {{"mitsuite", name, gate.outcome, "There is nothing to check."}};
  JunitCases cases;
  for (const GateDecision::Item& item : gate.items) {
    const bool is_of_one_test = gate.kind == GateKind::each_test && item.tests.size() == 1;
    cases.push_back(
        {item.pairing == nullptr ? item.machine : test_group(comparison, *item.pairing),
         is_of_one_test ? name + ": " + comparison.test_names[item.tests.front()] : name,
         item.outcome, capitalized(gate_finding_text(comparison, gate, item)) + "."});
  }
  return cases;
}

}  // namespace

std::string as_junit(const Records& records, const std::vector<GateDecision>& gates) {
  std::vector<std::pair<std::string, JunitCases>> suites = {
      {"figures", {{"mitsuite", "answer", GateOutcome::passed, records.answers.headline}}}};
  records.current([&](const Record& record) {
    std::ranges::copy(record.test_cases, std::back_inserter(suites.front().second));
  });
  for (const GateDecision& gate : gates) {
    const std::string name = fmt::format("{} {}", gate_option(gate.kind), gate.cost_percent);
    suites.emplace_back(name, cases_of_gate(*records.comparison, gate, name));
  }
  JunitCases all;
  std::map<std::string, int> times_added;
  for (auto& [name, cases] : suites) {
    for (Record::TestCase& one : cases) {
      // Some servers show only one of two cases with the same names.
      if (const int count = ++times_added[valid_text(one.group + "\n" + one.name)]; count > 1)
        one.name += fmt::format(" ({})", count);
      all.push_back(one);
    }
  }

  XmlWriter xml("testsuites");
  xml.attribute("name", "mitsuite");
  write_junit_counts(xml, all);
  for (const auto& [name, cases] : suites) {
    xml.open("testsuite");
    xml.attribute("name", name);
    write_junit_counts(xml, cases);
    for (const Record::TestCase& one : cases) write_junit_case(xml, one);
    xml.close();
  }
  return xml.finish();
}

}  // namespace mitsuite
