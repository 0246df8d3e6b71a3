#include "analysis/current_lines.h"

#include <algorithm>
#include <map>
#include <set>

#include "text/text.h"

namespace mitsuite {
namespace {

using RunIndexes = std::vector<std::size_t>;  // In Result::runs, ascending.

// `clock` is a series of runs that tells how much time has passed.
bool has_missed_two_runs(const Result& result, const RunIndexes& own, const RunIndexes& clock) {
  const Run& last = result.runs[own.back()];
  double meanwhile = 0;
  double since = 0;
  for (const std::size_t index : clock) {
    const Run& run = result.runs[index];
    // The order of undated runs, or of one day's runs in separate inputs, says nothing of time.
    const bool is_later = !last.date.empty() && (run.input == last.input ||
                                                 before(run.date, " ") > before(last.date, " "));
    if (index > own.back() && is_later) ++since;
    if (index > own.front() && index <= own.back()) ++meanwhile;
  }
  return since >=
         2 * std::max(1.0, own.size() > 1 ? meanwhile / static_cast<double>(own.size() - 1) : 1);
}

}  // namespace

void find_what_is_current(History& history, const CompareOptions& options) {
  Comparison& costs = history.costs;
  const Result& result = *costs.result;
  std::map<std::string_view, RunIndexes> by_machine;
  const RunIndexes* of_latest_machine = nullptr;
  for (std::size_t i = 0; i < result.runs.size(); ++i) {
    const auto counts = [&](std::size_t visit) {
      return options.takes(result.visits[visit]) && result.visits[visit].exclusion.empty();
    };
    if (std::ranges::none_of(result.runs[i].visits, counts)) continue;
    RunIndexes& own = by_machine[result.runs[i].machine];
    own.push_back(i);
    of_latest_machine = &own;
  }
  if (of_latest_machine == nullptr) return;

  std::set<std::pair<std::string_view, std::string_view>> paired_runs;  // By machine and id.
  for (const Pairing& pairing : costs.pairings)
    paired_runs.emplace(result.runs[pairing.runs.back()].machine,
                        result.runs[pairing.runs.back()].id);
  std::set<const Pairing*> current;
  for (History::Line& line : history.lines) {
    RunIndexes own;
    for (const History::Entry& run : line.runs) own.push_back(history.pairing_of(run).runs.back());
    const RunIndexes& of_machine = by_machine.at(line.machine);
    const Run& latest = result.runs[of_machine.back()];
    // A run that was cut short has replaced nothing.
    const bool has_moved_on = paired_runs.contains({latest.machine, latest.id}) &&
                              latest.id != result.runs[own.back()].id;
    line.is_retired =
        (has_moved_on && (own.size() == 1 || has_missed_two_runs(result, own, of_machine))) ||
        (&of_machine != of_latest_machine && has_missed_two_runs(result, own, *of_latest_machine));
    const Pairing& last = history.pairing_of(line.runs.back());
    if (!line.is_retired) {
      current.insert(&last);
      continue;
    }
    costs.findings.push_back(
        {.type = &finding::retired,
         .values = {last.measured.empty() ? line.runs.back().source : last.measured},
         .configuration = line.configuration,
         .machine = line.machine});
  }
  supersede_all_but(costs, [&](const Pairing& pairing) { return current.contains(&pairing); });

  // An old run that was cut short says nothing of today.
  std::erase_if(costs.findings,
                [](const Finding& one) { return one.is(finding::nothing_to_compare); });
  for (const auto& [machine, runs] : by_machine) {
    if (!paired_runs.contains({machine, result.runs[runs.back()].id}) &&
        !has_missed_two_runs(result, runs, *of_latest_machine))
      costs.findings.push_back(
          {.type = &finding::nothing_to_compare, .machine = std::string(machine)});
  }
}

}  // namespace mitsuite
