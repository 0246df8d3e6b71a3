#include "merge/combine.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "formats/phoronix/system.h"
#include "merge/clashes.h"
#include "merge/labels.h"
#include "model/errors.h"
#include "pooling/environment.h"
#include "pooling/failed_trials.h"
#include "pooling/result_editor.h"
#include "pooling/runs.h"
#include "text/text.h"

namespace mitsuite {
namespace {

bool contradicts(const Sample& first, const Sample& second) {
  if (first.stated != second.stated) return true;
  if (first.trials == second.trials) return false;
  std::unordered_map<std::string_view, std::optional<double>> values;
  for (const auto& trial : second.trials) values.try_emplace(trial.id, trial.value);
  return std::ranges::any_of(first.trials, [&](const Outcome& trial) {
    const auto twin = values.find(trial.id);
    return twin != values.end() && twin->second != trial.value;
  });
}

// An older copy of a result must not bring a dropped visit back.
void keep_annotations(Visit& kept, const Visit& copy) {
  if (kept.exclusion.empty()) kept.exclusion = copy.exclusion;
  kept.order = std::min(kept.order, copy.order);
  for (const auto& tag : copy.tags) {
    if (std::ranges::count(kept.tags, tag) == 0) kept.tags.push_back(tag);
  }
}

// One sample of a visit that is being added.
struct PlacedSample {
  std::size_t test = 0;  // In the combined result.
  const Sample* sample = nullptr;
};

using VisitSamples = std::vector<PlacedSample>;

// Equal for visits with the same values.
std::string values_key(VisitSamples samples) {
  std::ranges::sort(samples, {}, &PlacedSample::test);
  std::string key;
  for (const auto& [test, sample] : samples) {
    key += fmt::format("\n{}: {}", test, sample->stated.value_or(0));
    for (const double value : sample->values()) key += fmt::format(" {}", value);
  }
  return key;
}

// Where a name or an id is taken, the first numbered ones are tried in turn, which also finds one
// that fits in part. Later ones are looked up, so that the time stays linear.
constexpr int tried_in_turn = 8;

class Combination {
 public:
  Combination(std::vector<Input>& inputs, Remarks& remarks)
      : inputs_(inputs), remarks_(remarks), hints_(inputs) {}

  Result run() {
    std::size_t visits = 0;
    for (const auto& input : inputs_) visits += input.result.visits.size();
    all_.visits.reserve(visits);
    for (auto& input : inputs_) add(input);
    file_failed_trials_with_their_jobs(all_);
    find_runs(all_);
    separate_identifiers();
    return std::move(all_);
  }

 private:
  // The numbers given to unlike things of one name: "ID-2" for a visit, "NAME (2)" for a machine.
  struct Namesakes {
    int next_number = 2;
    std::unordered_map<std::string, int> numbers;  // By values_key, or machine_key.
  };

  void append_once(std::string& text, const std::string& more) {
    // Thousands of inputs make a long text, of which only the start is searched.
    constexpr std::size_t searched = 4096;
    auto& appended = appended_[&text];
    if (appended.contains(more) || contains(std::string_view(text).substr(0, searched), more))
      return;
    appended.insert(more);
    text += (text.empty() ? "" : "; ") + more;
  }

  void add(Input& input) {
    Result& part = input.result;
    if (!part.title.empty()) append_once(all_.title, part.title);
    append_once(all_.description, part.description);
    for (const auto& [name, text] : part.foreign_header)
      append_once(all_.foreign_header[name], text);
    for (const Omission& omission : part.omissions) {
      if (std::ranges::count(all_.omissions, omission) == 0) all_.omissions.push_back(omission);
    }
    if (all_.baseline.empty()) all_.baseline = part.baseline;
    if (!part.baseline.empty() && part.baseline != all_.baseline) {
      remarks_.warnings.push_back(
          fmt::format("{} stores the baseline '{}', but '{}' of an earlier input is kept.",
                      input.source, part.baseline, all_.baseline));
    }
    std::vector<std::size_t> tests;
    tests.reserve(part.tests.size());
    for (const auto& test : part.tests) tests.push_back(editor_.add_test(test));
    std::vector<VisitSamples> samples(part.visits.size());
    for (std::size_t i = 0; i < tests.size(); ++i) {
      for (const auto& sample : part.tests[i].samples)
        samples[sample.visit].push_back({.test = tests[i], .sample = &sample});
    }
    std::vector<std::size_t> visits;
    visits.reserve(part.visits.size());
    for (std::size_t i = 0; i < part.visits.size(); ++i)
      visits.push_back(place_visit(input, std::move(part.visits[i]), samples[i]));
    for (std::size_t i = 0; i < tests.size(); ++i) {
      all_.tests[tests[i]].samples.reserve(part.tests[i].samples.size());
      for (auto& sample : part.tests[i].samples) {
        sample.visit = visits[sample.visit];
        editor_.add_sample(tests[i], std::move(sample));
      }
      part.tests[i].samples = std::vector<Sample>();
    }
  }

  bool has_other_values(const VisitSamples& samples, std::size_t known) {
    return std::ranges::any_of(samples, [&](const PlacedSample& own) {
      const Sample* earlier = editor_.find_sample(own.test, known);
      return earlier != nullptr && contradicts(*earlier, *own.sample);
    });
  }

  VisitSamples samples_of(std::size_t visit) {
    VisitSamples samples;
    for (std::size_t test = 0; test < all_.tests.size(); ++test) {
      if (const Sample* sample = editor_.find_sample(test, visit))
        samples.push_back({.test = test, .sample = sample});
    }
    return samples;
  }

  // The number of the namesake that has these very values, else the first number that is free.
  int namesake_number(const std::string& id, const VisitSamples& samples) {
    Namesakes& namesakes = namesakes_[id];
    int& next = namesakes.next_number;
    while (const auto known = editor_.find_visit(fmt::format("{}-{}", id, next))) {
      namesakes.numbers.try_emplace(values_key(samples_of(*known)), next);
      ++next;
    }
    const auto equal = namesakes.numbers.find(values_key(samples));
    return equal == namesakes.numbers.end() ? next : equal->second;
  }

  std::size_t place_visit(const Input& input, Visit visit, const VisitSamples& samples) {
    visit.version.clear();
    const std::string id = visit.id;
    int number = 1;
    while (const auto known = editor_.find_visit(visit.id)) {
      const bool relabelled = number > 1 && visit.naming == Naming::labelled &&
                              visit.label() != all_.visits[*known].label();
      if (!relabelled && !has_other_values(samples, *known)) {
        keep_annotations(all_.visits[*known], visit);
        return *known;
      }
      ++number;
      if (number > tried_in_turn) number = std::max(number, namesake_number(id, samples));
      visit.id = fmt::format("{}-{}", id, number);
    }
    if (visit.id != id && visit.naming != Naming::labelled) {
      remarks_.warnings.push_back(
          fmt::format("Clash: '{}' in {} describes itself exactly as an earlier system does, but "
                      "has other values. It is kept as "
                      "a further measurement; if it is another machine: {}",
                      system_identifier(visit), input.source,
                      hints_.hint(input, visit, "MACHINE", visit.configuration)));
    }
    avoid_clash(input, visit);
    return editor_.add_visit(std::move(visit));
  }

  int next_machine_number(const Visit& visit, int taken) {
    if (taken < tried_in_turn) return taken + 1;
    Namesakes& namesakes = machine_namesakes_[visit.machine];
    int& number = namesakes.numbers[machine_key(visit)];
    if (number <= taken) {
      number = std::max(namesakes.next_number, taken + 1);
      namesakes.next_number = number + 1;
    }
    return number;
  }

  void avoid_clash(const Input& input, Visit& visit) {
    const auto first = clashes_.find(visit);
    if (!first) return;
    const Visit original = visit;
    int machine_number = 1;
    int configuration_number = 1;
    while (const auto clash = clashes_.find(visit)) {
      if (clash->of_machines) {
        machine_number = next_machine_number(original, machine_number);
        visit.machine = fmt::format("{} ({})", original.machine, machine_number);
      } else {
        visit.configuration =
            fmt::format("{} ({})", original.configuration, ++configuration_number);
      }
    }
    visit.naming = Naming::stated;
    if (reported_.contains(visit.label())) return;
    reported_.insert(visit.label());
    remarks_.warnings.push_back(fmt::format(
        "Clash: '{}' in {} differs from an earlier system of that {} in {}. It is kept apart as "
        "'{}'; to give it "
        "another name: {}",
        system_identifier(original), input.source, first->of_machines ? "machine" : "name",
        describe(first->differences), visit.label(),
        hints_.hint(input, original, visit.machine, visit.configuration)));
  }

  // A foreign identifier is kept, unless it would then stand for two different things.
  void separate_identifiers() {
    if (std::ranges::count(all_.visits, Naming::inferred, &Visit::naming) == 0) return;
    std::map<std::string, std::set<std::string>> meanings;
    for (const auto& visit : all_.visits) meanings[system_identifier(visit)].insert(visit.label());
    for (auto& visit : all_.visits) {
      const std::string identifier = system_identifier(visit);
      if (visit.naming != Naming::inferred || meanings[identifier].size() < 2) continue;
      visit.naming = Naming::stated;
      if (!visit.version.empty()) continue;  // The report speaks of the update.
      remarks_.warnings.push_back(fmt::format(
          "Clash: several systems are called '{}'; one is now '{}'.", identifier, visit.label()));
    }
  }

  std::vector<Input>& inputs_;
  Remarks& remarks_;
  LabelHints hints_;
  Result all_;
  ResultEditor editor_{all_};
  ClashFinder clashes_{all_.visits};
  std::unordered_map<std::string, Namesakes> namesakes_;          // By id.
  std::unordered_map<std::string, Namesakes> machine_namesakes_;  // By name.
  std::unordered_map<const std::string*, std::unordered_set<std::string>> appended_;
  std::set<std::string> reported_;
};

}  // namespace

Result combine(std::vector<Input> inputs, Remarks& remarks) {
  return Combination(inputs, remarks).run();
}

void require_poolable(const Result& result, const Visit& visit) {
  auto clash = ClashFinder(result.visits).find(visit);
  // Runs within one boot are one visit, so microcode that was loaded in between cannot be kept
  // apart.
  const auto same_boot = std::ranges::find(result.visits, visit.id, &Visit::id);
  if (!clash && same_boot != result.visits.end()) {
    const auto differences = environment_differences(*same_boot, visit, {Aspect::version});
    if (!differences.empty()) clash = Clash{.differences = differences};
  }
  if (!clash) return;
  throw InputError(fmt::format(
      "result '{}' already has '{}', which differs in {}. The two cannot be combined: choose "
      "another {}",
      result.title, clash->of_machines ? visit.machine : visit.label(),
      describe(clash->differences),
      clash->of_machines ? "--machine or --name" : "configuration name, or another --name"));
}

}  // namespace mitsuite
