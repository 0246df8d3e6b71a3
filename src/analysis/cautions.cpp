#include "analysis/cautions.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/text.h"

namespace mitsuite {
namespace {

using FactValues = std::map<std::string, std::set<std::string>>;

FactValues facts_of(const Result& result, const std::vector<std::size_t>& visits) {
  FactValues values;
  for (const std::size_t index : visits) {
    const Visit& visit = result.visits[index];
    for (const auto& [key, value] : visit.facts) values[key].insert(value);
    if (!visit.state.kernel.empty()) values["kernel"].insert(visit.state.kernel);
  }
  return values;
}

// Blocks of one side and then the other let any drift pass for a cost.
bool sides_alternated(const Result& result, const Pairing& pairing) {
  std::vector<std::tuple<std::string_view, int, bool>> order;
  for (const bool is_baseline : {true, false}) {
    for (const std::size_t index : is_baseline ? pairing.baseline_visits : pairing.visits) {
      const Visit& visit = result.visits[index];
      if (visit.started.empty() && visit.sequence == 0) return false;
      order.emplace_back(visit.started, visit.sequence, is_baseline);
    }
  }
  std::ranges::sort(order);
  int changes = 0;
  for (std::size_t i = 1; i < order.size(); ++i) {
    const auto& [started, sequence, side] = order[i];
    if (std::tuple(started, sequence, !side) == order[i - 1])
      return false;  // Their order is unknown.
    changes += side != std::get<bool>(order[i - 1]) ? 1 : 0;
  }
  return changes > 1;
}

// One per-process flag governs both IBPB and STIBP, but the kernel says so even where STIBP cannot
// follow it.
bool switched_ibpb_alone(const Result& result, const Pairing& pairing) {
  const TextMap& lines = result.visits[pairing.visits.front()].state.vulnerabilities;
  const auto switched = [&](const char* what) {
    return std::ranges::count(pairing.switched, what, &Difference::what) > 0;
  };
  return switched("SpeculationIndirectBranch") && !switched("spectre_v2") &&
         lines.contains("spectre_v2") && !contains(lines.at("spectre_v2"), "STIBP: conditional");
}

struct TrialTotals {
  double steal = 0;
  double processor_time = 0;
  std::size_t failed = 0;
};

std::vector<TrialTotals> totals_by_visit(const Result& result) {
  std::vector<TrialTotals> totals(result.visits.size());
  for (const auto& test : result.tests) {
    for (const auto& sample : test.samples) {
      TrialTotals& total = totals[sample.visit];
      for (const auto& trial : sample.trials) {
        total.failed += trial.value ? 0 : 1;
        for (const auto& [name, value] : trial.counters) {
          if (name == "steal_seconds") total.steal += value;
          if (name.ends_with("_seconds")) total.processor_time += value;
        }
      }
    }
  }
  return totals;
}

// Gathers the machines to which one sentence applies, so that a fleet does not repeat it.
class CautionList {
 public:
  void add(const std::string& machine, const std::string& text) {
    auto found = std::ranges::find(entries_, text, &Entry::first);
    if (found == entries_.end()) found = entries_.insert(found, {text, {}});
    if (std::ranges::count(found->second, machine) == 0) found->second.push_back(machine);
  }

  std::vector<std::string> sentences() const {
    std::vector<std::string> all;
    all.reserve(entries_.size());
    for (const auto& [text, machines] : entries_) all.push_back(join(machines) + ": " + text);
    return all;
  }

 private:
  using Entry = std::pair<std::string, std::vector<std::string>>;
  std::vector<Entry> entries_;
};

void caution_about_trials(CautionList& list, const Pairing& pairing,
                          const std::string& configuration, const std::vector<std::size_t>& visits,
                          const std::vector<TrialTotals>& totals) {
  TrialTotals sum;
  for (const std::size_t visit : visits) {
    sum.steal += totals[visit].steal;
    sum.processor_time += totals[visit].processor_time;
    sum.failed += totals[visit].failed;
  }
  if (sum.processor_time >= 1 && sum.steal > 0.02 * sum.processor_time) {
    list.add(pairing.machine,
             fmt::format("the hypervisor took {:.0f}% of the processor time under {} (steal time).",
                         100 * sum.steal / sum.processor_time, configuration));
  }
  if (sum.failed > 0) {
    list.add(pairing.machine, fmt::format("{} failed under {}; scores rest on the others.",
                                          counted(sum.failed, "trial"), configuration));
  }
}

}  // namespace

void note_differences(const Result& result, Pairing& pairing) {
  const State& state = result.visits[pairing.visits.front()].state;
  const State& baseline_state = result.visits[pairing.baseline_visits.front()].state;
  pairing.states_known = !state.vulnerabilities.empty() && !baseline_state.vulnerabilities.empty();
  pairing.switched = protection_differences(baseline_state, state);
  for (const auto& [file, line] : state.vulnerabilities) {
    if (pairing.states_known && !baseline_state.vulnerabilities.contains(file) &&
        line.starts_with("Mitigation")) {
      pairing.switched.push_back({file, "not reported", line});
    }
  }
  const FactValues facts = facts_of(result, pairing.visits);
  for (const auto& [key, values] : facts_of(result, pairing.baseline_visits)) {
    const auto other = facts.find(key);
    if (other == facts.end() || (values == other->second && values.size() == 1)) continue;
    pairing.other_differences.push_back(
        {key, join({values.begin(), values.end()}, " and "),
         join({other->second.begin(), other->second.end()}, " and ")});
  }
}

std::vector<std::string> cautions(const Comparison& comparison) {
  const Result& result = *comparison.result;
  const auto totals = totals_by_visit(result);
  CautionList list;
  for (const auto& pairing : comparison.pairings) {
    const auto add = [&](const std::string& text) { list.add(pairing.machine, text); };
    const auto rests_on = [&](Basis basis) {
      return std::ranges::any_of(pairing.rows,
                                 [&](const Row& row) { return row.estimate.basis == basis; });
    };
    const std::string sides = comparison.baseline + " and " + pairing.configuration;
    if (pairing.emulated)
      add("the processor was emulated, so these numbers are no hardware costs.");
    if (pairing.states_known && pairing.switched.empty()) {
      add(fmt::format(
          "nothing was switched: {} have the same protections, so these are not their costs.",
          sides));
    }
    if (switched_ibpb_alone(result, pairing)) {
      add(
          fmt::format("between {}, STIBP itself was not switched: this kernel has it always on or "
                      "always off, as "
                      "without SMT. What is left is IBPB, the flush between processes.",
                      sides));
    }
    if (!pairing.other_differences.empty()) {
      add(fmt::format("{} also differ in {}.", sides, describe(pairing.other_differences)));
    }
    if (rests_on(Basis::trials) || rests_on(Basis::none)) {
      add("a side has only one visit, and two boots of one kernel can differ by a few percent. "
          "Repeat both sides, "
          "alternating, for a verdict.");
    }
    if (rests_on(Basis::visits) && !sides_alternated(result, pairing)) {
      add(fmt::format(
          "visits to {} did not alternate, or their order is unknown; drift may pass for a cost.",
          sides));
    }
    caution_about_trials(list, pairing, comparison.baseline, pairing.baseline_visits, totals);
    caution_about_trials(list, pairing, pairing.configuration, pairing.visits, totals);
  }
  return list.sentences();
}

}  // namespace mitsuite
