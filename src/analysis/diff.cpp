#include "analysis/diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/fleet.h"
#include "pooling/updates.h"
#include "text/text.h"

namespace mitsuite {
namespace {

using MachineAndConfiguration = std::pair<std::string, std::string>;
// The pairings of each, oldest first.
using Candidates = std::map<MachineAndConfiguration, std::vector<std::size_t>>;

class DiffBuilder {
 public:
  DiffBuilder(const SeparateInputs& inputs, Diff& diff)
      : inputs_(inputs), diff_(diff), costs_(diff.costs) {}

  void match_within_one_input() {
    for (const auto& [key, pairings] : candidates_of(0)) {
      if (pairings.size() < 2) {
        leave_unmatched(key, finding::never_updated);
        continue;
      }
      add_change(pairings[pairings.size() - 2], pairings.back());
    }
  }

  void match_two_inputs() {
    Candidates before = candidates_of(0);
    const Candidates after = candidates_of(1);
    match_lone_machines(before, after);
    for (const auto& [key, pairings] : after) {
      const auto earlier = before.find(key);
      if (earlier == before.end()) {
        leave_unmatched(key, finding::only_after);
        continue;
      }
      const std::size_t old_pairing = latest_of(key, earlier->second);
      add_change(old_pairing, latest_of(key, pairings));
    }
    for (const auto& [key, pairings] : before) {
      if (!after.contains(key)) leave_unmatched(key, finding::only_before);
    }
  }

 private:
  const Visit& first_visit(const Pairing& pairing) const {
    return inputs_.result.visits[pairing.visits.front()];
  }

  bool is_of_a_further_kernel(const Pairing& pairing) const {
    return pairing.has_baseline() && pairing.baseline != costs_.baseline;
  }

  // Within one input, a further kernel's side stands for the usual side of its name.
  std::string role_of(const Pairing& pairing) const {
    if (!is_of_a_further_kernel(pairing) || inputs_.sources.size() > 1)
      return pairing.configuration;
    if (contains(pairing.configuration, kernel_mark))
      return std::string(before(pairing.configuration, kernel_mark));
    const auto shares_the_baseline = [&](const Pairing& other) {
      return other.machine == pairing.machine && other.baseline == pairing.baseline;
    };
    const bool is_alone = std::ranges::count_if(costs_.pairings, shares_the_baseline) == 1;
    return is_alone ? "default" : pairing.configuration;
  }

  Candidates candidates_of(std::size_t input) const {
    Candidates candidates;
    for (std::size_t i = 0; i < costs_.pairings.size(); ++i) {
      const Pairing& pairing = costs_.pairings[i];
      if (pairing.attributed || inputs_.input_of_visit[pairing.visits.front()] != input) continue;
      candidates[{first_visit(pairing).machine, role_of(pairing)}].push_back(i);
    }
    for (auto& [key, pairings] : candidates) {
      std::ranges::stable_sort(pairings, was_measured_before,
                               [&](std::size_t i) -> const Pairing& { return costs_.pairings[i]; });
      // The kernels of one campaign are measured at once. The further one counts as the update.
      std::ranges::stable_partition(
          pairings, [&](std::size_t i) { return !is_of_a_further_kernel(costs_.pairings[i]); });
    }
    return candidates;
  }

  // One machine on each side is what the user means to compare, whatever the two are called.
  void match_lone_machines(Candidates& before, const Candidates& after) {
    const auto has_one_machine = [](const Candidates& side) {
      return !side.empty() && side.begin()->first.first == side.rbegin()->first.first;
    };
    if (!has_one_machine(before) || !has_one_machine(after)) return;
    const std::string old_name = before.begin()->first.first;
    const std::string& new_name = after.begin()->first.first;
    if (old_name == new_name) return;
    Candidates renamed;
    for (const auto& [key, pairings] : before) renamed[{new_name, key.second}] = pairings;
    before = renamed;
    warn(new_name, {.type = &finding::other_name, .values = {old_name}});
  }

  std::size_t latest_of(const MachineAndConfiguration& key,
                        const std::vector<std::size_t>& pairings) {
    const std::string& version = first_visit(costs_.pairings[pairings.back()]).version;
    if (pairings.size() > 1)
      warn(key.first, {.type = &finding::latest_version_used,
                       .values = {version.empty() ? "" : " (" + version + ")"}});
    return pairings.back();
  }

  void add_change(std::size_t before, std::size_t after) {
    const Pairing& pairing = costs_.pairings[after];
    const MachineAndConfiguration key{first_visit(pairing).machine, pairing.configuration};
    if (pairing.emulated != costs_.pairings[before].emulated)
      return leave_unmatched(key, finding::emulated_once);
    const Change& change = diff_.changes.emplace_back(find_change(costs_, before, after));
    for (const bool is_before : {true, false}) {
      for (const std::size_t test : is_before ? change.only_before : change.only_after)
        leave_unmatched(key, is_before ? finding::only_before : finding::only_after, {test});
    }
    if (!change.hardware.empty())
      warn(change.machine,
           {.type = &finding::other_hardware, .values = {describe(change.hardware)}});
    if (!change.changed_work.empty())
      warn(change.machine, {&finding::work_changed, change.changed_work});
  }

  void leave_unmatched(const MachineAndConfiguration& key, const FindingType& reason,
                       const std::vector<std::size_t>& tests = {}) {
    costs_.findings.push_back(
        {.type = &reason, .tests = tests, .configuration = key.second, .machine = key.first});
  }

  void warn(const std::string& machine, Finding warning) {
    warning.machine = machine;
    costs_.findings.push_back(std::move(warning));
  }

  const SeparateInputs& inputs_;
  Diff& diff_;
  Comparison& costs_;
};

Shift average_shift(const std::vector<const Shift*>& shifts) {
  std::vector<MachineEstimate> before;
  std::vector<MachineEstimate> after;
  std::vector<MachineEstimate> changes;
  std::vector<MachineEstimate> speeds;
  for (const Shift* shift : shifts) {
    if (shift->speed) speeds.push_back({.estimate = &*shift->speed});
    if (!shift->cost) continue;
    before.push_back({.estimate = &shift->cost->before});
    after.push_back({.estimate = &shift->cost->after});
    changes.push_back({.estimate = &shift->cost->change});
  }
  Shift mean;
  if (!changes.empty())
    mean.cost = {mean_estimate(before), mean_estimate(after), mean_estimate(changes)};
  if (!speeds.empty()) mean.speed = mean_estimate(speeds);
  return mean;
}

void add_averages(Diff& diff) {
  if (diff.changes.empty()) return;
  const auto rank_of = [&](const Change& change) {
    const Pairing& pairing = diff.costs.pairings[change.after];
    return std::tuple(!change.summary.is_known(), change.summary_kind, pairing.emulated,
                      before(pairing.configuration, kernel_mark) != "default");
  };
  const Change& lead = *std::ranges::min_element(diff.changes, {}, rank_of);
  if (!lead.summary.is_known()) return;
  std::vector<const Shift*> summaries;
  std::map<std::size_t, std::vector<const Shift*>> by_test;
  for (std::size_t i = 0; i < diff.changes.size(); ++i) {
    const Change& change = diff.changes[i];
    const bool is_of_its_side = diff.costs.pairings[change.after].configuration ==
                                diff.costs.pairings[lead.after].configuration;
    if (!is_of_its_side || rank_of(change) != rank_of(lead)) continue;
    diff.leading.push_back(i);
    summaries.push_back(&change.summary);
    for (const auto& row : change.rows) {
      if (row.summarized) by_test[row.counted_as].push_back(&row.job_shift);
    }
  }
  diff.overall = average_shift(summaries);
  for (const auto& [test, shifts] : by_test) diff.tests.push_back({test, average_shift(shifts)});
  std::ranges::stable_sort(diff.tests, {},
                           [](const Diff::TestShift& one) { return one.shift.worst(); });
}

}  // namespace

Diff find_diff(const SeparateInputs& inputs, const CompareOptions& options) {
  const std::vector<Visit>& visits = inputs.result.visits;
  std::vector<std::string> set_of_visit;
  set_of_visit.reserve(visits.size());
  for (std::size_t i = 0; i < visits.size(); ++i) {
    const std::string set =
        fmt::format("{}\n{}", visits[i].versioned_machine(), inputs.input_of_visit[i]);
    set_of_visit.push_back(options.takes(visits[i]) ? set : "");
  }
  Diff diff{
      .sources = inputs.sources,
      .costs = compare_sets(inputs.result, sort_samples(inputs.result, set_of_visit), options)};
  DiffBuilder builder(inputs, diff);
  if (inputs.sources.size() == 1) {
    builder.match_within_one_input();
  } else {
    builder.match_two_inputs();
    name_runs(diff.costs.findings,
              [&](std::size_t visit) { return inputs.sources[inputs.input_of_visit[visit]]; });
  }
  add_averages(diff);
  for (Pairing& pairing : diff.costs.pairings) pairing.superseded = true;
  for (const Change& change : diff.changes) {
    for (const std::size_t used : {change.before, change.after})
      diff.costs.pairings[used].superseded = false;
  }
  supersede_warnings(diff.costs);
  return diff;
}

}  // namespace mitsuite
