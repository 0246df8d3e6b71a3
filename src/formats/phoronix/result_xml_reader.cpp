#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "codec/json_codec.h"
#include "codec/older_forms.h"
#include "formats/guessed_fields.h"
#include "formats/phoronix/own_json.h"
#include "formats/phoronix/result_elements.h"
#include "formats/phoronix/result_xml.h"
#include "formats/phoronix/system.h"
#include "model/errors.h"
#include "pooling/result_editor.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::string text_field(const Json& object, const char* key) {
  return object.is_object() && object.contains(key) && object[key].is_string()
             ? object[key].get<std::string>()
             : "";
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
  XmlResultReader(Result header, std::string source)
      : source_(std::move(source)), result_(std::move(header)) {}

  // Each element's text is freed as it is read.
  Result read(ResultElements elements) {
    decoded_ = decode_long_entries(elements);
    for (auto& system : elements.systems)
      located(system.line, [&] { read_system(std::move(system.fields)); });
    for (auto& test : elements.tests) read_test(std::move(test));
    guess_missing_fields(result_);
    convert_older_result(result_);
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
  void located(int line, Action action) const {
    try {
      action();
    } catch (const NewerFormat& error) {
      throw NewerFormat(fmt::format("{}:{}: {}", source_, line, error.what()));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", source_, line, error.what()));
    }
  }

  void add_system_visit(const std::string& identifier, Visit visit) {
    System& system = systems_[identifier];
    const std::size_t index = editor_.add_visit(std::move(visit));
    if (system.known_visits.contains(index)) return;
    system.known_visits.insert(index);
    system.visits.push_back(index);
  }

  void read_system(ForeignSystem system) {
    auto json = own_system_json(system.json);
    if (!json) {
      add_system_visit(system.identifier, visit_from_foreign(system));
      return;
    }
    StoredSystem& ours = json->ours;
    if (result_.baseline.empty()) result_.baseline = ours.baseline;
    std::ranges::copy(ours.omissions, std::back_inserter(result_.omissions));
    if (ours.visits.empty()) throw InputError("the system has no measurements");
    // Another program may have renamed the system, or added to it.
    const bool renamed = ours.identifier != system.identifier;
    system.json = json->others;
    bool has_additions = !system.json.empty() || !system.notes.empty() || !system.cost.empty();
    for (Visit& visit : ours.visits) {
      if (!visit.foreign && (has_additions || renamed)) visit.foreign = system;
      has_additions = false;
      if (renamed && visit.foreign) {
        visit.foreign->identifier = system.identifier;
        visit.naming = Naming::inferred;
      }
      add_system_visit(system.identifier, std::move(visit));
    }
  }

  void read_test(ResultElements::TestElement element) {
    Test& test = element.test;
    std::optional<std::size_t> index;
    for (auto& entry : element.entries) {
      located(entry.line, [&] {
        auto decoded = decoded_.extract(&entry);
        auto own = decoded && decoded.mapped() ? std::move(decoded.mapped())
                                               : own_entry_json(entry.fields.json);
        if (own) {
          index = add_own_entry(test, std::move(*own));
          return;
        }
        if (!index) index = editor_.add_test(test);
        result_.tests[*index].samples.reserve(element.entries.size());
        add_foreign_entry(std::move(entry), test, *index);
      });
    }
  }

  std::size_t add_own_entry(Test& test, OwnJson<StoredEntry> entry) {
    if (entry.ours.samples.empty()) throw InputError("the entry has no samples");
    const Test& stored = entry.ours.test;
    std::tie(test.profile, test.name, test.primary, test.options, test.repeat) =
        std::tie(stored.profile, stored.name, stored.primary, stored.options, stored.repeat);
    std::tie(test.kind, test.job, test.role) = std::tie(stored.kind, stored.job, stored.role);
    std::tie(test.layout, test.checks) = std::tie(stored.layout, stored.checks);
    test.forbids_sharing = test.forbids_sharing || stored.forbids_sharing;
    if (test.heading.identifier.empty()) test.heading.identifier = entry.ours.identifier;
    const std::size_t index = editor_.add_test(test);
    std::vector<Sample>& samples = result_.tests[index].samples;
    // Exactly, for the two sides of a long history; else the vector's own growth is quicker.
    if (samples.size() <= entry.ours.samples.size())
      samples.reserve(samples.size() + entry.ours.samples.size());
    for (auto& [visit_id, sample] : entry.ours.samples) {
      const auto visit = editor_.find_visit(visit_id);
      if (!visit) throw InputError("the entry belongs to a measurement that no <System> records");
      sample.visit = *visit;
      if (!sample.foreign && !entry.others.empty())
        sample.foreign = ForeignEntry{"", "", std::exchange(entry.others, "")};
      editor_.add_sample(index, std::move(sample));
    }
    return index;
  }

  // A further entry of one identifier goes to the next System of that name, else to a repeat of the
  // test.
  void add_foreign_entry(ResultElements::Entry entry, const Test& test, std::size_t index) {
    const std::string& identifier = entry.identifier;
    System& system = systems_[identifier];
    if (system.visits.empty()) add_system_visit(identifier, visit_from_foreign({identifier}));
    Sample sample = sample_from_foreign(std::move(entry.fields), test);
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
    throw InputError(fmt::format("one test appears more than the limit of {} times for one system",
                                 most_repeats));
  }

  std::string source_;
  DecodedEntries decoded_;
  Result result_;
  ResultEditor editor_{result_};
  std::unordered_map<std::string, System> systems_;  // By identifier.
};

}  // namespace

Result read_result_xml(std::string text, const std::string& source) {
  ResultElements elements = read_result_elements(std::move(text), source);
  XmlResultReader reader(elements.header, source);
  return reader.read(std::move(elements));
}

}  // namespace mitsuite
