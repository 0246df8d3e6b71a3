#include "analysis/diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "analysis/fleet.h"
#include "pooling/likeness.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::size_t input_of(const Comparison& costs, const Pairing& pairing) {
  return costs.result->runs[pairing.runs.back()].input;
}

bool is_of_a_further_kernel(const Comparison& costs, const Pairing& pairing) {
  return pairing.has_baseline() && pairing.baseline != costs.baseline;
}

// Within one input, a further kernel's side stands for the usual side of its name.
std::string usual_side_for(const Comparison& costs, const Pairing& pairing) {
  if (!is_of_a_further_kernel(costs, pairing)) return pairing.configuration;
  if (contains(pairing.configuration, kernel_mark))
    return std::string(before(pairing.configuration, kernel_mark));
  const auto shares_the_baseline = [&](const Pairing& other) {
    return other.machine == pairing.machine && other.baseline == pairing.baseline;
  };
  return std::ranges::count_if(costs.pairings, shares_the_baseline) == 1 ? "default"
                                                                         : pairing.configuration;
}

// One machine in each input is what the user means to compare, whatever the two are called. Gives
// the later name.
std::optional<std::string> name_of_lone_machines(Comparison& costs) {
  std::array<std::set<std::string>, 2> names;
  for (const Pairing& pairing : costs.pairings)
    names.at(input_of(costs, pairing)).insert(costs.result->runs[pairing.runs.back()].machine);
  const auto& [before, after] = names;
  if (before.size() != 1 || after.size() != 1 || before == after) return std::nullopt;
  costs.findings.push_back(
      {.type = &finding::other_name, .values = {*before.begin()}, .machine = *after.begin()});
  return *after.begin();
}

// Leaves the two runs to compare; or gives the reason why the line has no such two.
const FindingType* keep_two_runs(Diff& diff, History::Line& line) {
  Comparison& costs = diff.costs;
  std::vector<History::Entry>& runs = line.runs;
  // The kernels of one campaign are measured at once. The further one counts as the update.
  std::ranges::stable_sort(runs, {}, [&](const History::Entry& run) {
    return std::pair(input_of(costs, diff.pairing_of(run)),
                     is_of_a_further_kernel(costs, diff.pairing_of(run)));
  });
  auto first_after = std::ranges::find(
      runs, 1, [&](const History::Entry& run) { return input_of(costs, diff.pairing_of(run)); });
  if (diff.sources.size() == 1) {
    if (runs.size() < 2) return &finding::never_updated;
    first_after = runs.end() - 1;
  } else if (first_after == runs.begin() || first_after == runs.end()) {
    return first_after == runs.end() ? &finding::only_before : &finding::only_after;
  } else if (runs.size() > 2) {
    const auto latest = first_after - runs.begin() > 1 ? first_after - 1 : runs.end() - 1;
    const std::string& version =
        costs.result->visits[diff.pairing_of(*latest).visits.front()].version;
    costs.findings.push_back({.type = &finding::latest_version_used,
                              .values = {version.empty() ? "" : " (" + version + ")"},
                              .machine = line.machine});
  }
  runs = {*(first_after - 1), runs.back()};
  line.emulated = diff.pairing_of(runs.back()).emulated;
  return line.emulated == diff.pairing_of(runs.front()).emulated ? nullptr
                                                                 : &finding::emulated_once;
}

// The later run is compared with the earlier one alone.
void compare_two_runs(Diff& diff, History::Line& line) {
  find_changes(diff.costs, line);
  History::Entry& after = line.runs.back();
  Change& change = after.change.value();
  find_shift_of_each_test(diff.costs, change);
  after.missing_tests = change.missing_tests;
  after.cost.against_earlier = change.summary.cost;
  if (change.summary.speed) after.speed.against_earlier = {.change = *change.summary.speed};

  const auto add = [&](const FindingType& type, const std::vector<std::size_t>& tests) {
    diff.costs.findings.push_back({.type = &type,
                                   .tests = tests,
                                   .configuration = diff.pairing_of(after).configuration,
                                   .machine = line.machine});
  };
  for (const std::size_t test : change.only_before) add(finding::only_before, {test});
  for (const std::size_t test : change.only_after) add(finding::only_after, {test});
  if (!change.changed_work.empty()) add(finding::work_changed, change.changed_work);
}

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
  if (diff.changes().empty()) return;
  const auto rank_of = [&](const Change& change) {
    const Pairing& pairing = diff.costs.pairings[change.after];
    return std::tuple(!change.summary.is_known(), change.summary_kind, pairing.emulated,
                      before(pairing.configuration, kernel_mark) != "default");
  };
  const auto changes = diff.changes();
  const Change& lead = *std::ranges::min_element(changes, {}, rank_of);
  if (!lead.summary.is_known()) return;
  std::vector<const Shift*> summaries;
  std::map<std::size_t, std::vector<const Shift*>> by_test;
  for (std::size_t i = 0; i < diff.changes().size(); ++i) {
    const Change& change = diff.change(i);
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
  const Result& result = inputs.result;
  const bool has_two_inputs = inputs.sources.size() == 2;
  Diff diff;
  diff.sources = inputs.sources;
  diff.costs = compare_runs(inputs, options, [&](const Visit& visit) {
    return std::to_string(result.runs[visit.run].input);
  });
  Comparison& costs = diff.costs;
  const auto shared_name = has_two_inputs ? name_of_lone_machines(costs) : std::nullopt;
  const auto line_of = [&](const Pairing& pairing) {
    return History::Line{shared_name.value_or(result.runs[pairing.runs.back()].machine),
                         has_two_inputs ? pairing.configuration : usual_side_for(costs, pairing)};
  };
  std::set<const Pairing*> compared;
  for (History::Line& line : gather_lines(inputs, costs, line_of)) {
    if (const FindingType* reason = keep_two_runs(diff, line)) {
      costs.findings.push_back(
          {.type = reason, .configuration = line.configuration, .machine = line.machine});
      continue;
    }
    compare_two_runs(diff, line);
    for (const History::Entry& run : line.runs) compared.insert(&diff.pairing_of(run));
    diff.lines.push_back(std::move(line));
  }
  supersede_all_but(costs, [&](const Pairing& pairing) { return compared.contains(&pairing); });
  if (has_two_inputs)
    name_runs(costs.findings, [&](std::size_t visit) {
      return inputs.source_of(result.runs[result.visits[visit].run]);
    });
  add_averages(diff);
  return diff;
}

}  // namespace mitsuite
