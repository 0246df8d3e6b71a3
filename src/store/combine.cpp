#include "store/combine.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/errors.h"
#include "model/likeness.h"
#include "model/result_editor.h"
#include "model/text.h"
#include "phoronix/system.h"

namespace mitsuite {
namespace {

struct Clash {
  std::vector<Difference> differences;
  bool of_machines = false;
};

std::optional<Clash> find_clash(const Result& result, const Visit& visit) {
  std::optional<Clash> found;
  for (const auto& other : result.visits) {
    if (other.machine != visit.machine) continue;
    // --label vouches that two systems are one machine; the report still shows what differs.
    const bool vouched = other.naming == Naming::labelled && visit.naming == Naming::labelled;
    if (auto differences = machine_differences(other, visit); !differences.empty() && !vouched) {
      return Clash{differences, true};
    }
    if (found || other.configuration != visit.configuration) continue;
    if (auto differences = pooling_differences(other, visit); !differences.empty())
      found = Clash{differences};
  }
  return found;
}

bool contradicts(const Sample& first, const Sample& second) {
  if (first.stated != second.stated) return true;
  if (first.trials == second.trials) return false;
  return std::ranges::any_of(first.trials, [&](const Outcome& trial) {
    const auto twin = std::ranges::find(second.trials, trial.id, &Outcome::id);
    return twin != second.trials.end() && twin->value != trial.value;
  });
}

void append_once(std::string& text, const std::string& more) {
  if (!contains(text, more)) text += (text.empty() ? "" : "; ") + more;
}

class Combination {
 public:
  Combination(std::vector<Input>& inputs, Remarks& remarks) : inputs_(inputs), remarks_(remarks) {}

  Result run() {
    for (auto& input : inputs_) add(input);
    separate_identifiers();
    return std::move(all_);
  }

 private:
  void add(Input& input) {
    Result& part = input.result;
    append_once(all_.title, part.title);
    append_once(all_.description, part.description);
    for (const auto& [name, text] : part.foreign_header)
      append_once(all_.foreign_header[name], text);
    if (all_.baseline.empty()) all_.baseline = part.baseline;
    if (!part.baseline.empty() && part.baseline != all_.baseline) {
      remarks_.warnings.push_back(
          fmt::format("{} stores the baseline '{}', but '{}' of an earlier input is kept.",
                      input.source, part.baseline, all_.baseline));
    }
    std::vector<std::size_t> tests;
    tests.reserve(part.tests.size());
    for (const auto& test : part.tests) tests.push_back(editor_.add_test(test));
    std::vector<std::size_t> visits;
    visits.reserve(part.visits.size());
    for (std::size_t i = 0; i < part.visits.size(); ++i)
      visits.push_back(place_visit(input, i, tests));
    for (std::size_t i = 0; i < tests.size(); ++i) {
      for (auto& sample : part.tests[i].samples) {
        sample.visit = visits[sample.visit];
        editor_.add_sample(tests[i], std::move(sample));
      }
      part.tests[i].samples = std::vector<Sample>();
    }
  }

  bool has_other_values(const Result& part, std::size_t own, std::size_t known,
                        const std::vector<std::size_t>& tests) {
    for (std::size_t i = 0; i < tests.size(); ++i) {
      const auto sample = std::ranges::find(part.tests[i].samples, own, &Sample::visit);
      const Sample* earlier = editor_.find_sample(tests[i], known);
      if (sample != part.tests[i].samples.end() && earlier != nullptr &&
          contradicts(*earlier, *sample))
        return true;
    }
    return false;
  }

  std::size_t place_visit(const Input& input, std::size_t index,
                          const std::vector<std::size_t>& tests) {
    Visit visit = input.result.visits[index];
    const std::string id = visit.id;
    for (int copy = 2; const auto known = editor_.find_visit(visit.id); ++copy) {
      const bool relabelled =
          visit.naming == Naming::labelled && visit.label() != all_.visits[*known].label();
      if (!has_other_values(input.result, index, *known, tests) && !(relabelled && visit.id != id))
        return *known;
      visit.id = fmt::format("{}-{}", id, copy);
    }
    if (visit.id != id && visit.naming != Naming::labelled) {
      remarks_.warnings.push_back(
          fmt::format("Clash: '{}' in {} describes itself exactly as an earlier system does, but "
                      "has other values. It is kept as "
                      "a further visit; if it is another machine: {}",
                      system_identifier(visit), input.source,
                      label_hint(inputs_, input, visit, "MACHINE", visit.configuration)));
    }
    avoid_clash(input, visit);
    return editor_.add_visit(visit);
  }

  void avoid_clash(const Input& input, Visit& visit) {
    const Visit original = visit;
    const auto first = find_clash(all_, visit);
    if (!first) return;
    int machine_number = 1;
    int configuration_number = 1;
    while (const auto clash = find_clash(all_, visit)) {
      if (clash->of_machines) {
        visit.machine = fmt::format("{} ({})", original.machine, ++machine_number);
      } else {
        visit.configuration =
            fmt::format("{} ({})", original.configuration, ++configuration_number);
      }
    }
    visit.naming = Naming::stated;
    if (!reported_.insert(visit.label()).second) return;
    remarks_.warnings.push_back(fmt::format(
        "Clash: '{}' in {} differs from an earlier system of that {} in {}. It is kept apart as "
        "'{}'; to give it "
        "another name: {}",
        system_identifier(original), input.source, first->of_machines ? "machine" : "name",
        describe(first->differences), visit.label(),
        label_hint(inputs_, input, original, visit.machine, visit.configuration)));
  }

  // A foreign identifier is kept, unless it would then stand for two different things.
  void separate_identifiers() {
    std::map<std::string, std::set<std::string>> meanings;
    for (const auto& visit : all_.visits) meanings[system_identifier(visit)].insert(visit.label());
    for (auto& visit : all_.visits) {
      const std::string identifier = system_identifier(visit);
      if (visit.naming != Naming::inferred || meanings[identifier].size() < 2) continue;
      visit.naming = Naming::stated;
      remarks_.warnings.push_back(fmt::format(
          "Clash: several systems are called '{}'; one is now '{}'.", identifier, visit.label()));
    }
  }

  std::vector<Input>& inputs_;
  Remarks& remarks_;
  Result all_;
  ResultEditor editor_{all_};
  std::set<std::string> reported_;
};

}  // namespace

Result combine(std::vector<Input> inputs, Remarks& remarks) {
  return Combination(inputs, remarks).run();
}

void require_poolable(const Result& result, const Visit& visit) {
  const auto clash = find_clash(result, visit);
  if (!clash) return;
  throw InputError(fmt::format(
      "result '{}' already has '{}', which differs in {}. Only like is pooled: choose another {}",
      result.title, clash->of_machines ? visit.machine : visit.label(),
      describe(clash->differences),
      clash->of_machines ? "--machine or --name" : "configuration name, or another --name"));
}

}  // namespace mitsuite
