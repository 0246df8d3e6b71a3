#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "codec/json_codec.h"
#include "formats/phoronix/result_xml.h"
#include "formats/phoronix/system.h"
#include "formats/text/xml_writer.h"
#include "host/identity.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// The JSON objects that other programs wrote, as one.
void absorb_json(Json& target, const std::string& text) {
  const Json foreign = parse_json(text);
  if (!foreign.is_object()) return;
  for (const auto& [key, value] : foreign.items()) target.emplace(key, value);
}

std::string schema_timestamp(const std::string& text) {
  constexpr std::string_view shape = "0000-00-00 00:00:00";
  const auto fits = [](char letter, char wanted) {
    return wanted == '0' ? letter >= '0' && letter <= '9' : letter == wanted;
  };
  return std::ranges::equal(text, shape, fits) ? text : "1970-01-01 00:00:00";
}

class XmlResultWriter {
 public:
  explicit XmlResultWriter(const Result& result) : result_(result) {
    std::map<std::string, std::size_t> known;
    for (const auto& visit : result.visits) {
      const auto [entry, fresh] = known.try_emplace(system_identifier(visit), systems_.size());
      if (fresh) systems_.push_back({entry->first});
      systems_[entry->second].visits.push_back(&visit);
      system_of_visit_.push_back(entry->second);
    }
  }

  std::string write(const std::string& modified) {
    write_header(modified);
    for (const auto& system : systems_) write_system(system);
    for (const auto& test : result_.tests) write_test(test);
    return xml_.finish();
  }

 private:
  struct System {
    std::string identifier;
    std::vector<const Visit*> visits;

    // One visit of another program: its elements are copied, with nothing of ours inside the
    // entries.
    bool is_copy() const { return visits.size() == 1 && visits.front()->route == foreign_route; }
  };

  void optional_element(const char* name, const std::string& text) {
    if (!text.empty()) xml_.element(name, text);
  }

  void write_header(const std::string& modified) {
    xml_.open("Generated");
    xml_.element("Title", result_.title.empty() ? "mitsuite result" : shorten(result_.title, 126));
    xml_.element("LastModified", schema_timestamp(modified));
    xml_.element("TestClient", "mitsuite " MITSUITE_VERSION);
    xml_.element("Description", shorten(result_.description, 2048));
    for (const char* name :
         {"Notes", "InternalTags", "ReferenceID", "PreSetEnvironmentVariables"}) {
      if (result_.foreign_header.contains(name))
        xml_.element(name, result_.foreign_header.at(name));
    }
    xml_.close();
  }

  std::string system_json(const System& system) const {
    const Visit& first = *system.visits.front();
    const bool holds_omissions = &system == systems_.data() && !result_.omissions.empty();
    const bool untouched = system.is_copy() && first.foreign && first.naming == Naming::inferred &&
                           first.tags.empty() && first.exclusion.empty() &&
                           first.id == foreign_system_id(*first.foreign) && !holds_omissions;
    if (untouched) return first.foreign->json;
    Json json = Json::object();
    StoredSystem ours{
        .format = format_version, .identifier = system.identifier, .baseline = result_.baseline};
    if (holds_omissions) ours.omissions = result_.omissions;
    for (const Visit* visit : system.visits) {
      ours.visits.push_back(*visit);
      if (visit->foreign) absorb_json(json, visit->foreign->json);
    }
    const TextMap notes = {{"security", security_text(first.state)},
                           {"cpu-microcode", first.fact(fact::microcode)},
                           {"cpu-scaling-governor", first.fact(fact::governor)}};
    for (const auto& [key, text] : notes) {
      if (!text.empty()) json.emplace(key, text);
    }
    json["mitsuite"] = encode(ours);
    return dump_json(json);
  }

  void write_system(const System& system) {
    const Visit& first = *system.visits.front();
    const ForeignSystem fields = first.foreign.value_or(ForeignSystem{
        "", hardware_text(first), software_text(first), "", first.started, MITSUITE_VERSION});
    xml_.open("System");
    xml_.element("Identifier", system.identifier);
    xml_.element("Hardware", fields.hardware);
    xml_.element("Software", fields.software);
    xml_.element("User", fields.user);
    xml_.element("TimeStamp", schema_timestamp(fields.timestamp));
    xml_.element("TestClientVersion", fields.client_version);
    xml_.element("Notes", fields.notes);
    optional_element("JSON", system_json(system));
    optional_element("CostValueForComparison", fields.cost);
    xml_.close();
  }

  // Value and RawString are for other programs; we read the JSON.
  ForeignEntry own_entry(const Test& test, const std::vector<const Sample*>& samples) const {
    Json json = Json::object();
    StoredEntry ours{.test = test.without_samples(), .identifier = test.heading.identifier};
    std::vector<std::string> values;
    std::vector<std::string> times;
    std::vector<std::string> errors;
    std::set<std::string_view> known_errors;
    std::vector<const Sample*> counted_samples;
    for (const Sample* sample : samples) {
      ours.samples.push_back({result_.visits[sample->visit].id, *sample});
      if (sample->foreign) absorb_json(json, sample->foreign->json);
      if (!result_.visits[sample->visit].exclusion.empty()) continue;
      counted_samples.push_back(sample);
      for (const auto& trial : sample->trials) {
        if (trial.value) values.push_back(fmt::format("{:.10g}", *trial.value));
        if (trial.value && trial.seconds > 0) times.push_back(fmt::format("{:.2f}", trial.seconds));
        if (trial.value || known_errors.contains(trial.error)) continue;
        known_errors.insert(trial.error);
        errors.push_back(trial.error);
      }
    }
    if (!times.empty()) json["test-run-times"] = join(times, ":");
    if (!errors.empty()) json["error"] = join(errors, "; ");
    json["mitsuite"] = encode(ours);
    const auto score = configuration_score(counted_samples);
    const std::string other_value = samples.front()->foreign ? samples.front()->foreign->value : "";
    return {score ? fmt::format("{:.10g}", *score) : other_value, join(values, ":"),
            dump_json(json)};
  }

  void write_entry(const Test& test, const System& system,
                   const std::vector<const Sample*>& samples) {
    const auto& foreign = samples.front()->foreign;
    const ForeignEntry entry = system.is_copy() && foreign ? *foreign : own_entry(test, samples);
    xml_.open("Entry");
    xml_.element("Identifier", system.identifier);
    xml_.element("Value", entry.value);
    xml_.element("RawString", entry.raw);
    optional_element("JSON", entry.json);
    xml_.close();
  }

  void write_test(const Test& test) {
    std::map<std::size_t, std::vector<const Sample*>> by_system;
    for (const auto& sample : test.samples)
      by_system[system_of_visit_[sample.visit]].push_back(&sample);
    if (by_system.empty()) return;
    xml_.open("Result");
    xml_.element("Identifier", test.heading.identifier);
    xml_.element("Title", test.heading.title);
    xml_.element("AppVersion", test.heading.app_version);
    xml_.element("Arguments", test.arguments);
    xml_.element("Description", test.heading.description);
    xml_.element("Scale", test.unit);
    xml_.element("Proportion", test.heading.proportion);
    xml_.element("DisplayFormat",
                 test.heading.display_format.empty() ? "BAR_GRAPH" : test.heading.display_format);
    optional_element("Annotation", test.heading.annotation);
    optional_element("Parent", test.heading.parent);
    xml_.open("Data");
    for (const auto& [system, samples] : by_system) write_entry(test, systems_[system], samples);
    xml_.close();
    xml_.close();
  }

  const Result& result_;
  std::vector<System> systems_;
  std::vector<std::size_t> system_of_visit_;
  XmlWriter xml_{"PhoronixTestSuite"};
};

}  // namespace

std::string write_result_xml(const Result& result, const std::optional<std::string>& modified) {
  return XmlResultWriter(result).write(modified ? *modified : timestamp_now());
}

}  // namespace mitsuite
