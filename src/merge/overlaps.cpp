#include "merge/overlaps.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "pooling/result_editor.h"
#include "text/names.h"
#include "text/text.h"

namespace mitsuite {
namespace {

struct NamedSample {
  std::size_t test = 0;
  std::size_t visit = 0;
  std::string values;
};

// What one sheet has of one machine, by the names of the visit and the test.
struct NamedSamples {
  std::size_t input = 0;
  std::unordered_map<std::string, NamedSample> by_name;
};

// Twelve digits, since converting a unit changes the last ones.
std::string sorted_values(const Sample& sample) {
  std::vector<double> values = sample.values();
  std::ranges::sort(values);
  return fmt::format("{:.12g}", fmt::join(values, " "));
}

std::map<std::string, NamedSamples> named_samples(const Input& input, std::size_t index) {
  std::map<std::string, NamedSamples> by_machine;
  const Result& result = input.result;
  for (std::size_t i = 0; i < result.tests.size() && !input.visit_names.empty(); ++i) {
    const Test& test = result.tests[i];
    for (const Sample& sample : test.samples) {
      const Visit& visit = result.visits[sample.visit];
      if (!input.visit_names.contains(visit.id) || !sample.score()) continue;
      const std::string name = join(
          {visit.configuration, input.visit_names.at(visit.id), visit.started, visit.state.kernel,
           visit.fact(fact::processor), name_key(test.name), test.arguments, test.unit},
          "\n");
      NamedSamples& own =
          by_machine.try_emplace(name_key(visit.machine), NamedSamples{index}).first->second;
      own.by_name[name] = {.test = i, .visit = sample.visit, .values = sorted_values(sample)};
    }
  }
  return by_machine;
}

struct Overlap {
  std::vector<NamedSample> equal;  // Of the later sheet.
  std::size_t unequal = 0;
};

Overlap overlap_of(const NamedSamples& later, const NamedSamples& earlier) {
  Overlap overlap;
  for (const auto& [name, sample] : later.by_name) {
    const auto twin = earlier.by_name.find(name);
    if (twin == earlier.by_name.end()) continue;
    if (twin->second.values == sample.values) {
      overlap.equal.push_back(sample);
    } else {
      ++overlap.unequal;
    }
  }
  return overlap;
}

void remove_samples(Result& result,
                    const std::set<std::pair<std::size_t, std::size_t>>& tests_and_visits) {
  std::set<std::size_t> emptied;
  for (const auto& [test, visit] : tests_and_visits) emptied.insert(visit);
  for (std::size_t test = 0; test < result.tests.size(); ++test) {
    auto& samples = result.tests[test].samples;
    std::erase_if(samples, [&](const Sample& sample) {
      return tests_and_visits.contains({test, sample.visit});
    });
    for (const Sample& sample : samples) emptied.erase(sample.visit);
  }
  remove_visits(result, emptied);
}

}  // namespace

void drop_shared_visits(std::vector<Input>& inputs, Remarks& remarks) {
  std::map<std::string, std::vector<NamedSamples>> earlier_sheets;  // By machine.
  // The latest sheet with a sample of this name and these values. No other needs a look.
  std::unordered_map<std::string, std::size_t> holders;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    std::set<std::pair<std::size_t, std::size_t>> shared;
    for (auto& [machine, own] : named_samples(inputs[i], i)) {
      std::vector<NamedSamples>& earlier = earlier_sheets[machine];
      std::set<std::size_t> candidates;
      for (const auto& [name, sample] : own.by_name) {
        const auto [entry, is_new] =
            holders.try_emplace(join({machine, name, sample.values}, "\n"), earlier.size());
        if (!is_new) candidates.insert(std::exchange(entry->second, earlier.size()));
      }
      for (const std::size_t candidate : candidates) {
        const auto [equal, unequal] = overlap_of(own, earlier[candidate]);
        const std::string& other = inputs[earlier[candidate].input].source;
        std::set<std::size_t> visits;
        for (const NamedSample& sample : equal) visits.insert(sample.visit);
        if (unequal == 0) {
          for (const NamedSample& sample : equal) shared.emplace(sample.test, sample.visit);
          remarks.warnings.push_back(
              fmt::format("{} repeats the values of {} in {}, which count once.", inputs[i].source,
                          counted(visits.size(), "measurement"), other));
        } else if (equal.size() >= unequal && 2 * equal.size() <= own.by_name.size() &&
                   equal.size() + unequal < own.by_name.size()) {
          remarks.warnings.push_back(
              fmt::format("{} and {} overlap, and agree in {} of the {} scores that both have, so "
                          "all count twice. If "
                          "these are the same measurements, delete them from one file.",
                          other, inputs[i].source, equal.size(), equal.size() + unequal));
        }
      }
      earlier.push_back(std::move(own));
    }
    if (!shared.empty()) remove_samples(inputs[i].result, shared);
  }
}

}  // namespace mitsuite
