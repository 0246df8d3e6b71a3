#include "analysis/history.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "pooling/updates.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Gathers one machine's visits outside rounds, which come by time, into runs.
class RunsByDay {
 public:
  int run_of(const Visit& visit) {
    const std::string_view day = before(visit.started, " ");
    if (day != day_ && configurations_.size() >= 2) {
      ++run_;
      configurations_.clear();
    }
    day_ = day;
    configurations_.insert(visit.configuration);
    return run_;
  }

 private:
  int run_ = 0;
  std::string_view day_;
  std::set<std::string_view> configurations_;
};

std::vector<std::string> run_of_each_visit(const SeparateInputs& inputs,
                                           const CompareOptions& options) {
  const std::vector<Visit>& visits = inputs.result.visits;
  std::vector<std::size_t> by_time(visits.size());
  std::iota(by_time.begin(), by_time.end(), 0);
  std::ranges::stable_sort(by_time, {},
                           [&](std::size_t i) -> const std::string& { return visits[i].started; });
  std::map<std::string, RunsByDay> days;
  std::vector<std::string> runs(visits.size());
  for (const std::size_t i : by_time) {
    const Visit& visit = visits[i];
    if (!options.takes(visit)) continue;
    const std::string place =
        fmt::format("{}\n{}\n", visit.versioned_machine(), inputs.input_of_visit[i]);
    runs[i] =
        place + (visit.round > 0 ? visit.campaign : std::to_string(days[place].run_of(visit)));
  }
  return runs;
}

std::vector<History::Line> gather_lines(const SeparateInputs& inputs, const Comparison& costs) {
  std::map<std::tuple<std::string, std::string, bool>, std::vector<History::Run>> by_line;
  std::set<std::pair<std::string, double>> seen;  // Two inputs may hold the same run.
  for (std::size_t i = 0; i < costs.pairings.size(); ++i) {
    const Pairing& pairing = costs.pairings[i];
    const Visit& visit = inputs.result.visits[pairing.visits.front()];
    if (!pairing.summary || pairing.attributed) continue;
    const std::pair identity(visit.id, pairing.summary->relative);
    if (seen.contains(identity)) continue;
    seen.insert(identity);
    by_line[{visit.machine, pairing.configuration, pairing.emulated}].push_back(
        {.pairing = i,
         .cost = *pairing.summary,
         .source = inputs.sources[inputs.input_of_visit[pairing.visits.front()]],
         .kernel = visit.state.kernel,
         .microcode = visit.fact(fact::microcode)});
  }
  std::vector<History::Line> found;
  for (auto& [key, runs] : by_line) {
    const auto& [machine, configuration, emulated] = key;
    std::ranges::sort(runs, was_measured_before, [&](const History::Run& run) -> const Pairing& {
      return costs.pairings[run.pairing];
    });
    found.push_back({.machine = machine,
                     .configuration = configuration,
                     .emulated = emulated,
                     .runs = std::move(runs)});
  }
  return found;
}

}  // namespace

History find_history(const SeparateInputs& inputs, const CompareOptions& options) {
  const SideSets sets = sort_samples(inputs.result, run_of_each_visit(inputs, options));
  History history{.costs = compare_sets(inputs.result, sets, options)};
  history.lines = gather_lines(inputs, history.costs);
  const ChangeFinder finder(history.costs, sets);
  const auto visit_of = [&](const History::Run& run) -> const Visit& {
    return inputs.result.visits[history.costs.pairings[run.pairing].visits.front()];
  };
  for (History::Line& line : history.lines) {
    std::vector<History::Run>& runs = line.runs;
    for (std::size_t i = 1; i < runs.size(); ++i) {
      runs[i].update = version_differences(visit_of(runs[i - 1]), visit_of(runs[i]));
      runs[i].change = finder.between(runs[i - 1].pairing, runs[i].pairing);
    }
    if (runs.size() > 1)
      line.first_to_last = finder.between(runs.front().pairing, runs.back().pairing);
  }
  return history;
}

}  // namespace mitsuite
