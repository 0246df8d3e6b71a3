#include "analysis/history.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "analysis/worse_figure.h"
#include "pooling/updates.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Gathers one machine's visits outside rounds, which come by time, into runs.
class RunsByDay {
 public:
  int run_of(const Visit& visit, std::size_t sides_of_machine) {
    const std::string_view day = before(visit.started, " ");
    if (day != day_ && configurations_.size() >= std::min<std::size_t>(2, sides_of_machine)) {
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
  std::map<std::string_view, std::set<std::string_view>> sides;
  for (const Visit& visit : visits) sides[visit.machine].insert(visit.configuration);
  std::map<std::string, RunsByDay> days;
  std::vector<std::string> runs(visits.size());
  for (const std::size_t i : by_time) {
    const Visit& visit = visits[i];
    if (!options.takes(visit)) continue;
    const std::string place =
        fmt::format("{}\n{}\n", visit.versioned_machine(), inputs.input_of_visit[i]);
    runs[i] =
        place + (visit.round > 0
                     ? visit.campaign
                     : std::to_string(days[place].run_of(visit, sides[visit.machine].size())));
  }
  return runs;
}

std::vector<History::Line> gather_lines(const SeparateInputs& inputs, const Comparison& costs) {
  std::map<std::tuple<std::string, std::string, bool>, std::vector<History::Run>> by_line;
  std::set<std::pair<std::string, double>> seen;  // Two inputs may hold the same run.
  for (std::size_t i = 0; i < costs.pairings.size(); ++i) {
    const Pairing& pairing = costs.pairings[i];
    const Visit& visit = inputs.result.visits[pairing.visits.front()];
    const bool has_primary_tests = pairing.summarized_tests > 0 || !pairing.missing_tests.empty();
    if (!has_primary_tests || pairing.attributed) continue;
    const std::pair identity(visit.id, pairing.rows.empty() ? 0 : pairing.rows.front().score);
    if (seen.contains(identity)) continue;
    seen.insert(identity);
    by_line[{visit.machine, pairing.configuration, pairing.emulated}].push_back(
        {.pairing = i,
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

// Every figure that a later run may be compared by, whichever of them stood in this one.
std::pair<RunFigures, RunFigures> costs_and_speeds(const Result& result, const Pairing& pairing) {
  RunFigures costs;
  RunFigures speeds;
  for (const Row& row : pairing.rows) {
    const Test& test = result.tests[row.test];
    const bool may_stand =
        limit_of(pairing.limits, row.test) != nullptr &&
        (test.primary || test.role == ReadingRole::server_cpu || test.role == ReadingRole::score ||
         test.role == ReadingRole::average_latency);
    if (!row.summarized && !may_stand) continue;
    speeds.tests[row.test] = normalize_speed(result, row.test, pairing.sides_of(row.test).samples);
    if (pairing.has_baseline())
      costs.tests[row.test] =
          normalize_test(result, pairing.sides_of(earlier_cost_for(pairing, row.test)));
  }
  if (pairing.has_baseline()) costs.jobs = summarized_figures(pairing, &JobLimit::cost);
  speeds.jobs = summarized_figures(pairing, &JobLimit::speed);
  return {costs, speeds};
}

// A test is expected while half of the last week's runs have it, so one that is given up fades out.
void note_missing_tests(const History& history, std::vector<History::Run>& runs) {
  constexpr std::size_t recent_runs = 7;
  std::vector<std::set<std::size_t>> tests(runs.size());
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Pairing& pairing = history.pairing_of(runs[i]);
    tests[i] = pairing.measured_work();
    const std::size_t recent = std::min(i, recent_runs);
    std::map<std::size_t, std::size_t> holders;
    for (const auto& earlier : std::span(tests).subspan(i - recent, recent)) {
      for (const std::size_t test : earlier) ++holders[test];
    }
    std::set<std::size_t> missing(pairing.missing_tests.begin(), pairing.missing_tests.end());
    for (const auto& [test, count] : holders) {
      if (2 * count >= recent && !tests[i].contains(test)) missing.insert(test);
    }
    runs[i].missing_tests = {missing.begin(), missing.end()};
  }
}

void follow_line(History& history, History::Line& line) {
  const Result& result = *history.costs.result;
  std::vector<History::Run>& runs = line.runs;
  const auto visit_of = [&](const History::Run& run) -> const Visit& {
    return result.visits[history.pairing_of(run).visits.front()];
  };
  std::vector<RunFigures> costs(runs.size());
  std::vector<RunFigures> speeds(runs.size());
  for (std::size_t i = 0; i < runs.size(); ++i) {
    std::tie(costs[i], speeds[i]) = costs_and_speeds(result, history.pairing_of(runs[i]));
    if (i == 0) continue;
    runs[i].update = version_differences(visit_of(runs[i - 1]), visit_of(runs[i]));
    runs[i].change = find_change(history.costs, runs[i - 1].pairing, runs[i].pairing);
    speeds[i].starts_afresh = !runs[i].change->hardware.empty();
  }
  const std::vector<Standing> cost_standings = follow_runs(result, costs);
  const std::vector<Standing> speed_standings = follow_runs(result, speeds);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    runs[i].cost = cost_standings[i];
    runs[i].speed = speed_standings[i];
  }
  note_missing_tests(history, runs);
  history.costs.pairings[runs.back().pairing].superseded = false;
}

// An old run that was cut short says nothing of today.
std::vector<std::string> machines_with_unpaired_latest_run(
    const Comparison& costs, const std::vector<std::string>& run_of_visit) {
  const std::vector<Visit>& visits = costs.result->visits;
  std::set<std::string_view> paired_runs;
  for (const Pairing& pairing : costs.pairings)
    paired_runs.insert(run_of_visit[pairing.visits.front()]);
  std::map<std::string, std::size_t> latest;
  for (std::size_t i = 0; i < visits.size(); ++i) {
    if (run_of_visit[i].empty() || !visits[i].exclusion.empty()) continue;
    std::size_t& known = latest.try_emplace(visits[i].machine, i).first->second;
    if (visits[i].started >= visits[known].started) known = i;
  }
  std::vector<std::string> machines;
  for (const auto& [machine, visit] : latest) {
    if (!paired_runs.contains(run_of_visit[visit])) machines.push_back(machine);
  }
  return machines;
}

Shift shift_in(const History::Run& run, std::optional<CostChange> Standing::* figure) {
  const std::optional<CostChange>& speed = run.speed.*figure;
  return {.cost = run.cost.*figure, .speed = speed ? std::optional(speed->change) : std::nullopt};
}

}  // namespace

Shift History::Run::against_earlier() const { return shift_in(*this, &Standing::against_earlier); }

Shift History::Run::lasting_change() const { return shift_in(*this, &Standing::lasting_change); }

History find_history(const SeparateInputs& inputs, const CompareOptions& options) {
  const std::vector<std::string> run_of_visit = run_of_each_visit(inputs, options);
  History history{
      .costs = compare_sets(inputs.result, sort_samples(inputs.result, run_of_visit), options)};
  Comparison& costs = history.costs;
  std::ranges::move(std::exchange(costs.empty_pairings, {}), std::back_inserter(costs.pairings));
  std::erase_if(costs.findings,
                [](const Finding& one) { return one.is(finding::nothing_to_compare); });
  for (const std::string& machine : machines_with_unpaired_latest_run(costs, run_of_visit))
    costs.findings.push_back({.type = &finding::nothing_to_compare, .machine = machine});
  for (Pairing& pairing : costs.pairings) pairing.superseded = true;
  history.lines = gather_lines(inputs, costs);
  for (History::Line& line : history.lines) follow_line(history, line);
  supersede_warnings(costs);
  name_runs(costs.findings, [&](std::size_t visit) {
    const std::string& started = inputs.result.visits[visit].started;
    return started.empty() ? inputs.sources[inputs.input_of_visit[visit]] : started;
  });
  return history;
}

}  // namespace mitsuite
