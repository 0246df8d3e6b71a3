#include "merge/uploads.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

namespace mitsuite {
namespace {

bool has_uploaded_visits(const Input& input) {
  return std::ranges::any_of(input.result.visits, &Visit::uploaded);
}

// A later run in the same boot may have added trials, so only the first counts. Empty if it has
// none.
std::string fingerprint(const Visit& visit, const Test& test, const Sample& sample) {
  if (sample.trials.empty() || !sample.trials.front().value) return {};
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", visit.fact(fact::processor),
                     visit.started, visit.round, visit.sequence, visit.route,
                     visit.foreign ? "" : visit.configuration, test.profile, test.unit,
                     sample.trials.front().value.value_or(0));
}

std::string public_name(const Test& test) {
  return fmt::format("{}\n{}\n{}\n{}", test.profile, test.name, test.unit,
                     test.layout == Layout::one_core);
}

struct Original {
  const Visit* visit = nullptr;
  const Test* test = nullptr;
  const Sample* sample = nullptr;
};

class Originals {
 public:
  void add(const Result& result) {
    for (const Test& test : result.tests) {
      tests_[public_name(test)].try_emplace(test.key(), &test);
      for (const Sample& sample : test.samples) {
        const Visit& visit = result.visits[sample.visit];
        samples_.try_emplace(fingerprint(visit, test, sample), Original{&visit, &test, &sample});
      }
    }
    samples_.erase("");
  }

  void restore(Result& upload) const {
    const std::vector<const Visit*> originals = original_visits(upload);
    for (Test& test : upload.tests) {
      const Test* original = namesake_of(test);
      for (Sample& sample : test.samples) {
        const Original* found =
            originals[sample.visit] != nullptr ? find(upload, test, sample) : nullptr;
        if (found == nullptr) continue;
        original = found->test;
        if (found->sample->trials.size() >= sample.trials.size())
          sample.trials = found->sample->trials;
      }
      if (original == nullptr) continue;
      std::tie(test.name, test.job, test.arguments, test.options, test.heading) = std::tie(
          original->name, original->job, original->arguments, original->options, original->heading);
    }
    TextMap machines;
    for (std::size_t i = 0; i < upload.visits.size(); ++i) {
      if (originals[i] == nullptr) continue;
      Visit original = *originals[i];
      machines[upload.visits[i].machine] = original.machine;
      original.order = upload.visits[i].order;
      upload.visits[i] = std::move(original);
    }
    for (Visit& visit : upload.visits) {
      if (visit.uploaded && machines.contains(visit.machine))
        visit.machine = machines.at(visit.machine);
    }
  }

 private:
  // Null for a visit that is no copy. Rounded values can agree by chance, but hardly all of a
  // visit's.
  std::vector<const Visit*> original_visits(const Result& upload) const {
    std::vector<const Visit*> originals(upload.visits.size());
    std::set<std::size_t> unmatched;
    for (const Test& test : upload.tests) {
      for (const Sample& sample : test.samples) {
        if (sample.trials.empty() || !sample.trials.front().value) continue;
        const Original* original = find(upload, test, sample);
        if (original == nullptr || !upload.visits[sample.visit].uploaded) {
          unmatched.insert(sample.visit);
        } else if (originals[sample.visit] == nullptr) {
          originals[sample.visit] = original->visit;
        }
      }
    }
    for (const std::size_t visit : unmatched) originals[visit] = nullptr;
    return originals;
  }

  const Original* find(const Result& upload, const Test& test, const Sample& sample) const {
    const auto found = samples_.find(fingerprint(upload.visits[sample.visit], test, sample));
    return found == samples_.end() ? nullptr : &found->second;
  }

  // The one test of its name, if that has all the options that were sent.
  const Test* namesake_of(const Test& test) const {
    const auto found = tests_.find(public_name(test));
    if (found == tests_.end() || found->second.size() > 1) return nullptr;
    const Test* namesake = found->second.begin()->second;
    return std::ranges::includes(namesake->options, test.options) ? namesake : nullptr;
  }

  std::unordered_map<std::string, Original> samples_;  // By fingerprint.
  std::unordered_map<std::string, std::map<std::string, const Test*>>
      tests_;  // By public name, and key.
};

}  // namespace

void restore_uploads(std::vector<Input>& inputs) {
  if (inputs.size() < 2 || std::ranges::none_of(inputs, has_uploaded_visits)) return;
  Originals originals;
  std::vector<Input*> uploads;
  for (Input& input : inputs) {
    if (has_uploaded_visits(input)) {
      uploads.push_back(&input);
    } else {
      originals.add(input.result);
    }
  }
  // Two people may have uploaded the same result.
  for (Input* upload : uploads) {
    originals.restore(upload->result);
    originals.add(upload->result);
  }
}

}  // namespace mitsuite
