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
  DiffBuilder(const SeparateInputs& inputs, const SideSets& sets, Diff& diff)
      : inputs_(inputs), diff_(diff), costs_(diff.costs), finder_(diff.costs, sets) {}

  void match_within_one_input() {
    for (const auto& [key, pairings] : candidates_of(0)) {
      if (pairings.size() < 2) {
        leave_unmatched(key, left_out::NeverUpdated{});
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
        leave_unmatched(key, left_out::OnOneSideOfDiff{.is_before = false});
        continue;
      }
      const std::size_t old_pairing = latest_of(key, earlier->second);
      add_change(old_pairing, latest_of(key, pairings));
    }
    for (const auto& [key, pairings] : before) {
      if (!after.contains(key)) leave_unmatched(key, left_out::OnOneSideOfDiff{.is_before = true});
    }
  }

 private:
  const Visit& first_visit(const Pairing& pairing) const {
    return inputs_.result.visits[pairing.visits.front()];
  }

  // Within one input, a further kernel's side stands for the usual side of its name.
  std::string role_of(const Pairing& pairing) const {
    const bool is_of_a_further_kernel = pairing.baseline != costs_.baseline;
    if (!is_of_a_further_kernel || inputs_.sources.size() > 1) return pairing.configuration;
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
          pairings, [&](std::size_t i) { return costs_.pairings[i].baseline == costs_.baseline; });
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
    warn(new_name, warning::MatchedDespiteNames{old_name});
  }

  std::size_t latest_of(const MachineAndConfiguration& key,
                        const std::vector<std::size_t>& pairings) {
    const std::string& version = first_visit(costs_.pairings[pairings.back()]).version;
    if (pairings.size() > 1) warn(key.first, warning::LatestVersionUsed{version});
    return pairings.back();
  }

  void add_change(std::size_t before, std::size_t after) {
    const Pairing& pairing = costs_.pairings[after];
    const MachineAndConfiguration key{first_visit(pairing).machine, pairing.configuration};
    if (pairing.emulated != costs_.pairings[before].emulated)
      return leave_unmatched(key, left_out::EmulatedOnOneSide{});
    const Change& change = diff_.changes.emplace_back(finder_.between(before, after));
    for (const bool is_before : {true, false}) {
      for (const std::size_t test : is_before ? change.only_before : change.only_after)
        leave_out(key, test, left_out::OnOneSideOfDiff{is_before});
    }
    if (!change.hardware.empty()) warn(change.machine, warning::OtherHardware{change.hardware});
    if (!change.changed_work.empty())
      warn(change.machine, warning::WorkChangedMeanwhile{change.changed_work});
  }

  void leave_out(const MachineAndConfiguration& key, std::optional<std::size_t> test,
                 const left_out::Reason& reason) {
    costs_.left_out.push_back(
        {.machine = key.first, .configuration = key.second, .test = test, .reason = reason});
  }

  void leave_unmatched(const MachineAndConfiguration& key, const left_out::Reason& reason) {
    leave_out(key, std::nullopt, reason);
    diff_.unmatched_machines.push_back(key.first + ": " + key.second);
  }

  void warn(const std::string& machine, const WarningKind& kind) {
    costs_.warnings.push_back({.machine = machine, .kind = kind});
  }

  const SeparateInputs& inputs_;
  Diff& diff_;
  Comparison& costs_;
  ChangeFinder finder_;
};

struct MachineChange {
  std::string_view machine;
  const CostChange* cost = nullptr;
};

Diff::Average average_change(const std::vector<MachineChange>& members, const Pairing& example) {
  const auto average = [&](Estimate CostChange::* part) {
    std::vector<MachineEstimate> estimates;
    estimates.reserve(members.size());
    for (const auto& [machine, cost] : members) estimates.push_back({machine, &(cost->*part)});
    return average_machines(estimates, example.configuration, example.emulated);
  };
  std::vector<double> log_speeds;
  for (const auto& [machine, cost] : members) {
    if (cost->speed) log_speeds.push_back(std::log(*cost->speed));
  }
  Diff::Average found{.change = average(&CostChange::change)};
  found.cost = {.before = average(&CostChange::before).estimate,
                .after = average(&CostChange::after).estimate,
                .change = found.change.estimate};
  if (!log_speeds.empty()) found.cost.speed = std::exp(mean_of(log_speeds));
  return found;
}

void add_averages(Diff& diff) {
  if (diff.changes.empty()) return;
  const auto pairing_of = [&](const Change& change) -> const Pairing& {
    return diff.costs.pairings[change.after];
  };
  const Pairing& lead =
      pairing_of(*std::ranges::min_element(diff.changes, {}, [&](const auto& one) {
        return std::tuple(!one.summary, pairing_of(one).emulated,
                          before(pairing_of(one).configuration, kernel_mark) != "default");
      }));
  std::vector<MachineChange> summaries;
  std::map<std::size_t, std::vector<MachineChange>> by_test;
  for (const Change& change : diff.changes) {
    const Pairing& pairing = pairing_of(change);
    const bool is_like_lead =
        pairing.configuration == lead.configuration && pairing.emulated == lead.emulated;
    if (!is_like_lead || !change.summary) continue;
    summaries.push_back({.machine = change.machine, .cost = &*change.summary});
    for (const auto& row : change.rows) {
      if (row.primary) by_test[row.counted_as].push_back({change.machine, &row.cost});
    }
  }
  if (!summaries.empty()) diff.overall = average_change(summaries, lead);
  for (const auto& [test, members] : by_test) {
    diff.tests.push_back(average_change(members, lead));
    diff.tests.back().test = test;
  }
  std::ranges::stable_sort(diff.tests, {},
                           [](const Diff::Average& one) { return one.cost.change.relative; });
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
  const SideSets sets = sort_samples(inputs.result, set_of_visit);
  Diff diff{.sources = inputs.sources, .costs = compare_sets(inputs.result, sets, options)};
  DiffBuilder builder(inputs, sets, diff);
  if (inputs.sources.size() == 1) {
    builder.match_within_one_input();
  } else {
    builder.match_two_inputs();
  }
  add_averages(diff);
  return diff;
}

}  // namespace mitsuite
