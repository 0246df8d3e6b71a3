#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "codec/json_codec.h"
#include "formats/guessed_fields.h"
#include "formats/phoronix/result_xml.h"
#include "formats/phoronix/system.h"
#include "formats/text/xml.h"
#include "model/errors.h"
#include "pooling/result_editor.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// A JSON element, split into our part and the rest.
struct SplitJson {
  Json ours;
  std::string others;  // Keys that we did not write; empty if there are none.
};

SplitJson split_json(const std::string& text, std::initializer_list<const char*> written_by_us) {
  if (text.empty()) return {};
  // Another program's JSON is parsed only to hold it to the limit of nesting.
  const bool is_shallow =
      std::ssize(text) < nesting_limit ||
      std::ranges::count(text, '[') + std::ranges::count(text, '{') < nesting_limit;
  if (is_shallow && !contains(text, "\"mitsuite\"")) return {};
  Json json = parse_json(text);
  if (json.is_discarded() && contains(text, "\"mitsuite\""))
    throw InputError("mitsuite's JSON is damaged");
  if (!json.is_object() || !json.contains("mitsuite")) return {};
  SplitJson parts{std::move(json["mitsuite"])};
  if (!parts.ours.is_object()) throw InputError("mitsuite's JSON is damaged");
  json.erase("mitsuite");
  for (const char* key : written_by_us) json.erase(key);
  if (!json.empty()) parts.others = dump_json(json);
  return parts;
}

std::string text_field(const Json& object, const char* key) {
  return object.is_object() && object.contains(key) && object[key].is_string()
             ? object[key].get<std::string>()
             : "";
}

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

Sample sample_from_foreign(ForeignEntry entry, const Test& test) {
  Sample sample;
  if (test.has_scores()) sample.stated = to_number(entry.value);
  if (sample.stated) {
    const auto raw_values = split(entry.raw, ":");
    sample.trials.reserve(raw_values.size());
    for (const auto raw : raw_values) {
      if (const auto value = to_number(raw))
        sample.trials.push_back({std::to_string(sample.trials.size() + 1), value});
    }
    if (sample.trials.empty()) sample.trials.push_back({"1", sample.stated});
  } else if (entry.value.empty() || test.has_scores()) {
    std::string reason = text_field(parse_json(entry.json), "error");
    if (reason.empty())
      reason = entry.value.empty() ? "no value was recorded" : "'" + entry.value + "' is no number";
    sample.trials.push_back({"1", std::nullopt, reason});
  }
  sample.foreign = std::move(entry);
  return sample;
}

class XmlResultReader {
 public:
  Result read(const XmlNode& root) {
    if (root.child("Benchmark") || (root.child("Suite") && !root.child("Generated"))) {
      root.refuse("this is the layout of Phoronix Test Suite before 3.0, which is not supported");
    }
    if (root.child("TestInformation") || root.child("SuiteInformation")) {
      root.refuse("this is a profile or a suite, not a result");
    }
    read_header(root.child("Generated"));
    for (const auto& node : root.children("System")) located(node, [&] { read_system(node); });
    for (const auto& node : root.children("Result")) read_test(node);
    if (result_.tests.empty()) root.refuse("the file holds no results");
    guess_missing_fields(result_);
    return std::move(result_);
  }

 private:
  // The System elements of one identifier.
  struct System {
    std::vector<std::size_t> visits;
    std::set<std::size_t> known_visits;
    // For each test, how many of the first visits are known to have an entry.
    std::unordered_map<std::size_t, std::size_t> filled;
  };

  // The first visit of the system that has no entry for the test yet.
  std::optional<std::size_t> free_visit(System& system, std::size_t test) {
    const auto is_free = [&](std::size_t visit) {
      return editor_.find_sample(test, visit) == nullptr;
    };
    if (is_free(system.visits.front())) return system.visits.front();
    std::size_t& filled = system.filled[test];
    while (filled < system.visits.size() && !is_free(system.visits[filled])) ++filled;
    if (filled == system.visits.size()) return std::nullopt;
    return system.visits[filled];
  }

  template <typename Action>
  static void located(const XmlNode& node, Action action) {
    try {
      action();
    } catch (const NewerFormat& error) {
      throw NewerFormat(node.place() + ": " + error.what());
    } catch (const InputError& error) {
      node.refuse(error.what());
    }
  }

  void read_header(const XmlNode& generated) {
    result_.title = generated.text("Title");
    result_.description = generated.text("Description");
    for (const char* name :
         {"Notes", "InternalTags", "ReferenceID", "PreSetEnvironmentVariables"}) {
      if (std::string text = generated.text(name); !text.empty())
        result_.foreign_header[name] = text;
    }
  }

  void add_system_visit(const std::string& identifier, const Visit& visit) {
    System& system = systems_[identifier];
    const std::size_t index = editor_.add_visit(visit);
    if (system.known_visits.contains(index)) return;
    system.known_visits.insert(index);
    system.visits.push_back(index);
  }

  void read_system(const XmlNode& node) {
    ForeignSystem system{
        node.text("Identifier"), node.text("Hardware"),  node.text("Software"),
        node.text("User"),       node.text("TimeStamp"), node.text("TestClientVersion"),
        node.text("Notes"),      node.text("JSON"),      node.text("CostValueForComparison")};
    SplitJson json = split_json(system.json, {"security", "cpu-microcode", "cpu-scaling-governor"});
    if (json.ours.is_null()) {
      add_system_visit(system.identifier, visit_from_foreign(system));
      return;
    }
    require_known_format(json.ours);
    if (result_.baseline.empty()) result_.baseline = text_field(json.ours, "baseline");
    for (const auto& stored : json.ours["omissions"])
      result_.omissions.push_back(decode<Omission>(stored));
    if (!json.ours["visits"].is_array() || json.ours["visits"].empty())
      throw InputError("the system has no visits");
    // Another program may have renamed the system, or added to it.
    const bool renamed = text_field(json.ours, "identifier") != system.identifier;
    system.json = json.others;
    bool has_additions = !system.json.empty() || !system.notes.empty() || !system.cost.empty();
    for (const auto& stored : json.ours["visits"]) {
      auto visit = decode<Visit>(stored);
      if (!visit.foreign && (has_additions || renamed)) visit.foreign = system;
      has_additions = false;
      if (renamed && visit.foreign) {
        visit.foreign->identifier = system.identifier;
        visit.naming = Naming::inferred;
      }
      add_system_visit(system.identifier, visit);
    }
  }

  void read_test(const XmlNode& node) {
    Test test = test_from_heading(node);
    std::optional<std::size_t> index;
    const std::vector<XmlNode> entries = node.child("Data").children("Entry");
    for (const auto& entry : entries) {
      located(entry, [&] {
        std::string text = entry.text("JSON");
        SplitJson json = split_json(text, {"test-run-times", "error"});
        if (json.ours.is_null()) {
          if (!index) index = editor_.add_test(test);
          result_.tests[*index].samples.reserve(entries.size());
          add_foreign_entry(entry, test, *index, std::move(text));
        } else {
          index = add_own_entry(test, json);
        }
      });
    }
  }

  std::size_t add_own_entry(Test& test, SplitJson& json) {
    if (!json.ours["samples"].is_array() || json.ours["samples"].empty())
      throw InputError("the entry has no samples");
    const auto stored = decode<Test>(json.ours["test"]);
    std::tie(test.profile, test.name, test.primary, test.options, test.repeat) =
        std::tie(stored.profile, stored.name, stored.primary, stored.options, stored.repeat);
    std::tie(test.kind, test.job, test.role) = std::tie(stored.kind, stored.job, stored.role);
    std::tie(test.layout, test.checks) = std::tie(stored.layout, stored.checks);
    test.forbids_sharing = test.forbids_sharing || stored.forbids_sharing;
    // Phoronix blanks the identifier of a profile that it does not have.
    if (test.heading.identifier.empty())
      test.heading.identifier = text_field(json.ours, "identifier");
    const std::size_t index = editor_.add_test(test);
    for (const auto& item : json.ours["samples"]) {
      auto sample = decode<Sample>(item);
      const auto visit = editor_.find_visit(text_field(item, "visit"));
      if (!visit) throw InputError("the entry belongs to a visit that no <System> records");
      sample.visit = *visit;
      if (!sample.foreign && !json.others.empty())
        sample.foreign = {"", "", std::exchange(json.others, "")};
      editor_.add_sample(index, std::move(sample));
    }
    return index;
  }

  // A further entry of one identifier goes to the next System of that name, else to a repeat of the
  // test.
  void add_foreign_entry(const XmlNode& entry, const Test& test, std::size_t index,
                         std::string json) {
    const std::string identifier = entry.text("Identifier");
    System& system = systems_[identifier];
    if (system.visits.empty()) add_system_visit(identifier, visit_from_foreign({identifier}));
    Sample sample =
        sample_from_foreign({entry.text("Value"), entry.text("RawString"), std::move(json)}, test);
    constexpr int most_repeats = 1000;
    for (int repeat = 1; repeat <= most_repeats; ++repeat) {
      if (const auto visit = free_visit(system, index)) {
        sample.visit = *visit;
        editor_.add_sample(index, std::move(sample));
        return;
      }
      Test again = test;
      again.repeat += repeat;
      index = editor_.add_test(again);
    }
    throw InputError(fmt::format("one test stands more than the limit of {} times for one system",
                                 most_repeats));
  }

  Result result_;
  ResultEditor editor_{result_};
  std::unordered_map<std::string, System> systems_;  // By identifier.
};

}  // namespace

Result read_result_xml(std::string text, const std::string& source) {
  const XmlFile file(std::move(text), source, "PhoronixTestSuite");
  return XmlResultReader().read(file.root());
}

}  // namespace mitsuite
