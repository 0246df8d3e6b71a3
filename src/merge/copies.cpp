#include "merge/copies.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "formats/sheets/sheet.h"
#include "merge/overlaps.h"
#include "pooling/result_editor.h"
#include "text/names.h"
#include "text/text.h"

namespace mitsuite {
namespace {

using TrialHash = std::size_t;

// What one input has of one machine from sheets.
struct SheetPart {
  std::size_t input = 0;
  std::vector<TrialHash> trials;  // Sorted.
  std::set<std::size_t> visits;
};

// Twelve digits, since converting a unit changes the last ones.
TrialHash hash_of(const Visit& visit, const Test& test, const Outcome& trial) {
  return std::hash<std::string>()(
      fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{:.12g}", name_key(visit.machine),
                  visit.configuration, visit.round, visit.sequence, visit.started,
                  visit.state.kernel, visit.fact(fact::processor), name_key(test.name),
                  test.arguments, test.unit, trial.value.value_or(0)));
}

std::vector<SheetPart> sheet_parts(const std::vector<Input>& inputs) {
  std::vector<SheetPart> parts;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Result& result = inputs[i].result;
    std::map<std::string_view, SheetPart> by_machine;
    for (const Test& test : result.tests) {
      for (const Sample& sample : test.samples) {
        const Visit& visit = result.visits[sample.visit];
        if (visit.route != sheet_route) continue;
        SheetPart& part = by_machine.try_emplace(visit.machine, SheetPart{i}).first->second;
        part.visits.insert(sample.visit);
        for (const Outcome& trial : sample.trials)
          part.trials.push_back(hash_of(visit, test, trial));
      }
    }
    for (auto& [machine, part] : by_machine) {
      std::ranges::sort(part.trials);
      parts.push_back(std::move(part));
    }
  }
  return parts;
}

std::map<std::size_t, std::vector<double>> values_by_visit(const Result& result) {
  std::map<std::size_t, std::vector<double>> values;
  for (const Test& test : result.tests) {
    for (const Sample& sample : test.samples)
      std::ranges::copy(sample.values(), std::back_inserter(values[sample.visit]));
  }
  for (auto& [visit, own] : values) std::ranges::sort(own);
  return values;
}

class CopyFinder {
 public:
  explicit CopyFinder(std::vector<Input>& inputs) : inputs_(inputs) {}

  void find_exports() {
    std::unordered_map<std::string, std::pair<std::size_t, std::size_t>> originals;
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      const auto& visits = inputs_[i].result.visits;
      for (std::size_t visit = 0; visit < visits.size(); ++visit)
        originals.try_emplace(visits[visit].id + exported_visit_suffix, i, visit);
    }
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      const auto& visits = inputs_[i].result.visits;
      for (std::size_t visit = 0; visit < visits.size(); ++visit) {
        const auto original = originals.find(visits[visit].id);
        if (original == originals.end()) continue;
        const auto [input, place] = original->second;
        if (std::ranges::includes(values_of(input)[place], values_of(i)[visit]))
          note_copy(i, {visit}, input);
      }
    }
  }

  void find_repeated_sheets() {
    std::vector<SheetPart> parts = sheet_parts(inputs_);
    std::ranges::stable_sort(parts, std::greater(),
                             [](const SheetPart& part) { return part.trials.size(); });
    std::unordered_map<TrialHash, std::vector<const SheetPart*>> holders;
    for (const SheetPart& part : parts) {
      const auto [nearest, shared] = most_alike(part, holders);
      if (nearest != nullptr && shared == part.trials.size()) {
        note_copy(part.input, part.visits, nearest->input);
        continue;
      }
      if (nearest != nullptr && 2 * shared > part.trials.size())
        near_copies_.emplace(part.input, nearest->input);
      for (const TrialHash trial : part.trials) {
        auto& own = holders[trial];
        if (own.empty() || own.back() != &part) own.push_back(&part);
      }
    }
  }

  void remove_and_report(Remarks& remarks) {
    for (const auto& [input, visits] : copied_visits_) remove_visits(inputs_[input].result, visits);
    for (const auto& [copy, original] : copies_) {
      remarks.warnings.push_back(fmt::format("{} repeats trials of {}, which count once.",
                                             inputs_[copy].source, inputs_[original].source));
    }
    for (const auto& [second, first] : near_copies_) {
      remarks.warnings.push_back(
          fmt::format("{} agrees with {} in most values, but not in all, so both count. If one is "
                      "a corrected copy, give only that one.",
                      inputs_[second].source, inputs_[first].source));
    }
  }

 private:
  // Only those that hold its rarest trial can hold all of it.
  static std::pair<const SheetPart*, std::size_t> most_alike(
      const SheetPart& part,
      std::unordered_map<TrialHash, std::vector<const SheetPart*>>& holders) {
    const std::vector<const SheetPart*>* rarest = nullptr;
    for (const TrialHash trial : part.trials) {
      const auto found = holders.find(trial);
      if (found != holders.end() && (rarest == nullptr || found->second.size() < rarest->size()))
        rarest = &found->second;
    }
    std::pair<const SheetPart*, std::size_t> best;
    for (std::size_t i = 0; rarest != nullptr && i < rarest->size(); ++i) {
      std::vector<TrialHash> shared;
      std::ranges::set_intersection(part.trials, (*rarest)[i]->trials, std::back_inserter(shared));
      if (shared.size() > best.second) best = {(*rarest)[i], shared.size()};
    }
    return best;
  }

  std::map<std::size_t, std::vector<double>>& values_of(std::size_t input) {
    if (!values_.contains(input)) values_[input] = values_by_visit(inputs_[input].result);
    return values_[input];
  }

  void note_copy(std::size_t input, const std::set<std::size_t>& visits, std::size_t original) {
    copied_visits_[input].insert(visits.begin(), visits.end());
    copies_.emplace(input, original);
  }

  std::vector<Input>& inputs_;
  std::map<std::size_t, std::map<std::size_t, std::vector<double>>> values_;  // By input and visit.
  std::map<std::size_t, std::set<std::size_t>> copied_visits_;                // By input.
  std::set<std::pair<std::size_t, std::size_t>> copies_;  // An input, and the one that it repeats.
  std::set<std::pair<std::size_t, std::size_t>> near_copies_;
};

}  // namespace

void drop_copies(std::vector<Input>& inputs, Remarks& remarks) {
  if (inputs.size() < 2) return;
  // One after the other, or a sheet and its export could each be dropped for the other.
  for (const auto find : {&CopyFinder::find_exports, &CopyFinder::find_repeated_sheets}) {
    CopyFinder finder(inputs);
    (finder.*find)();
    finder.remove_and_report(remarks);
  }
  drop_shared_visits(inputs, remarks);
}

}  // namespace mitsuite
