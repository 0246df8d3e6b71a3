#include "formats/phoronix/result_elements.h"

#include <algorithm>

#include "formats/text/xml.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// "pgbench" for "pts/pgbench-1.15.0".
std::string profile_of(std::string_view identifier) {
  identifier = identifier.substr(identifier.rfind('/') + 1);
  const auto dash = identifier.rfind('-');
  const bool versioned =
      dash != std::string_view::npos && contains(identifier.substr(dash), ".") &&
      identifier.find_first_not_of("0123456789.", dash + 1) == std::string_view::npos;
  return std::string(versioned ? identifier.substr(0, dash) : identifier);
}

Test test_from_heading(const XmlNode& node) {
  Test test;
  auto& heading = test.heading;
  heading = {node.text("Identifier"),  node.text("Title"),      node.text("AppVersion"),
             node.text("Description"), node.text("Proportion"), node.text("DisplayFormat"),
             node.text("Annotation"),  node.text("Parent")};
  test.profile = heading.identifier.empty() ? heading.title : profile_of(heading.identifier);
  test.name =
      heading.description.empty() ? heading.title : heading.title + ": " + heading.description;
  test.arguments = node.text("Arguments");
  test.unit = node.text("Scale");
  if (heading.proportion == "HIB") test.direction = Direction::higher;
  if (heading.proportion == "LIB") test.direction = Direction::lower;
  test.primary = heading.parent.empty() && !heading.description.ends_with(" - Average Latency");
  return test;
}

Result header_from(const XmlNode& generated) {
  Result header{.title = generated.text("Title"), .description = generated.text("Description")};
  for (const char* name : {"Notes", "InternalTags", "ReferenceID", "PreSetEnvironmentVariables"}) {
    if (std::string text = generated.text(name); !text.empty()) header.foreign_header[name] = text;
  }
  return header;
}

ForeignSystem system_from(const XmlNode& node) {
  return {node.text("Identifier"), node.text("Hardware"),  node.text("Software"),
          node.text("User"),       node.text("TimeStamp"), node.text("TestClientVersion"),
          node.text("Notes"),      node.text("JSON"),      node.text("CostValueForComparison")};
}

std::vector<ResultElements::Entry> entries_of(const XmlNode& result) {
  const std::vector<XmlNode> nodes = result.child("Data").children("Entry");
  std::vector<ResultElements::Entry> entries;
  entries.reserve(nodes.size());
  for (const XmlNode& node : nodes) {
    entries.push_back({.line = node.line(),
                       .identifier = node.text("Identifier"),
                       .fields = {node.text("Value"), node.text("RawString"), node.text("JSON")}});
  }
  return entries;
}

}  // namespace

ResultElements read_result_elements(std::string xml, const std::string& source) {
  const XmlFile file(std::move(xml), source, "PhoronixTestSuite");
  const XmlNode root = file.root();
  if (root.child("Benchmark") || (root.child("Suite") && !root.child("Generated")))
    root.refuse("this is the layout of Phoronix Test Suite before 3.0, which is not supported");
  if (root.child("TestInformation") || root.child("SuiteInformation"))
    root.refuse("this is a profile or a suite, not a result");
  ResultElements elements{.header = header_from(root.child("Generated"))};
  for (const XmlNode& node : root.children("System"))
    elements.systems.push_back({node.line(), system_from(node)});
  for (const XmlNode& node : root.children("Result"))
    elements.tests.push_back({test_from_heading(node), entries_of(node)});
  if (std::ranges::all_of(elements.tests, [](const auto& test) { return test.entries.empty(); }))
    root.refuse("the file holds no results");
  return elements;
}

}  // namespace mitsuite
