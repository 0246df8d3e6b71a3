#include "analysis/history.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "analysis/current_lines.h"
#include "analysis/worse_figure.h"
#include "pooling/environment.h"
#include "text/text.h"

namespace mitsuite {
namespace {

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
void note_missing_tests(const History& history, std::vector<History::Entry>& runs) {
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

// A speed is compared only with those of runs on the same hardware and with the same pacing. So
// after one night without turns, the next goes on from the nights before it.
void sort_into_series(const History& history, const History::Line& line,
                      std::vector<RunFigures>& speeds) {
  std::vector<const Environment*> latest_of_series;
  for (std::size_t i = 0; i < speeds.size(); ++i) {
    const Environment& own =
        history.costs.result->runs[history.pairing_of(line.runs[i]).runs.back()].environment;
    const auto series = std::ranges::find_if(latest_of_series, [&](const Environment* other) {
      return environment_differences(*other, own,
                                     {Aspect::hardware, Aspect::load_size, Aspect::pacing})
          .empty();
    });
    speeds[i].series = series - latest_of_series.begin();
    if (series == latest_of_series.end()) latest_of_series.emplace_back();
    latest_of_series[speeds[i].series] = &own;
  }
}

void follow_line(History& history, History::Line& line) {
  const Result& result = *history.costs.result;
  std::vector<History::Entry>& runs = line.runs;
  std::vector<RunFigures> costs(runs.size());
  std::vector<RunFigures> speeds(runs.size());
  for (std::size_t i = 0; i < runs.size(); ++i)
    std::tie(costs[i], speeds[i]) = costs_and_speeds(result, history.pairing_of(runs[i]));
  sort_into_series(history, line, speeds);
  const std::vector<Standing> cost_standings = follow_runs(result, costs);
  const std::vector<Standing> speed_standings = follow_runs(result, speeds);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    runs[i].cost = cost_standings[i];
    runs[i].speed = speed_standings[i];
  }
  find_changes(history.costs, line);
  note_missing_tests(history, runs);
}

// Two inputs may hold the same run.
void drop_repeated_runs(const History& history, History::Line& line) {
  std::set<std::pair<std::string_view, double>> seen;
  std::erase_if(line.runs, [&](const History::Entry& run) {
    const Pairing& pairing = history.pairing_of(run);
    return !seen.emplace(history.costs.result->runs[pairing.runs.back()].id,
                         pairing.rows.empty() ? 0 : pairing.rows.front().score)
                .second;
  });
}

Shift shift_in(const History::Entry& run, std::optional<CostChange> Standing::* figure) {
  const std::optional<CostChange>& speed = run.speed.*figure;
  return {.cost = run.cost.*figure, .speed = speed ? std::optional(speed->change) : std::nullopt};
}

}  // namespace

Shift History::Entry::against_earlier() const {
  return shift_in(*this, &Standing::against_earlier);
}

Shift History::Entry::lasting_change() const { return shift_in(*this, &Standing::lasting_change); }

Comparison compare_runs(const SeparateInputs& inputs, const CompareOptions& options,
                        const std::function<std::string(const Visit&)>& set_of) {
  std::vector<std::string> set_of_visit;
  set_of_visit.reserve(inputs.result.visits.size());
  for (const Visit& visit : inputs.result.visits)
    set_of_visit.push_back(options.takes(visit) ? visit.versioned_machine() + '\n' + set_of(visit)
                                                : "");
  return compare_sets(inputs.result, sort_samples(inputs.result, set_of_visit), options);
}

std::vector<History::Line> gather_lines(
    const SeparateInputs& inputs, const Comparison& costs,
    const std::function<std::optional<History::Line>(const Pairing&)>& line_of) {
  std::map<std::tuple<std::string, std::string, bool>, History::Line> by_name;
  for (std::size_t i = 0; i < costs.pairings.size(); ++i) {
    const Pairing& pairing = costs.pairings[i];
    const auto line = pairing.attributed ? std::nullopt : line_of(pairing);
    if (!line) continue;
    const Visit& visit = inputs.result.visits[pairing.visits.front()];
    by_name.try_emplace({line->machine, line->configuration, line->emulated}, *line)
        .first->second.runs.push_back({.pairing = i,
                                       .source = inputs.source_of(inputs.result.runs[visit.run]),
                                       .kernel = visit.state.kernel,
                                       .microcode = visit.fact(fact::microcode)});
  }
  std::vector<History::Line> lines;
  for (auto& [name, line] : by_name) {
    std::ranges::sort(
        line.runs, was_measured_before,
        [&](const History::Entry& run) -> const Pairing& { return costs.pairings[run.pairing]; });
    lines.push_back(std::move(line));
  }
  return lines;
}

void find_changes(Comparison& costs, History::Line& line) {
  const auto visit_of = [&](const History::Entry& run) -> const Visit& {
    return costs.result->visits[costs.pairings[run.pairing].visits.front()];
  };
  std::vector<History::Entry>& runs = line.runs;
  for (std::size_t i = 1; i < runs.size(); ++i) {
    runs[i].update =
        environment_differences(visit_of(runs[i - 1]), visit_of(runs[i]), {Aspect::version});
    runs[i].change = find_change(costs, runs[i - 1].pairing, runs[i].pairing);
  }
  const std::optional<Change>& change = runs.back().change;
  // Earlier runs than the one before may have had the same environment.
  if (!change || runs.back().speed.against_earlier || line.is_retired) return;
  for (const auto& [type, differences] : {std::pair(&finding::other_hardware, &change->hardware),
                                          {&finding::other_pacing, &change->pacing}}) {
    if (!differences->empty())
      costs.findings.push_back(
          {.type = type, .values = {describe(*differences)}, .machine = line.machine});
  }
}

History find_history(const SeparateInputs& inputs, const CompareOptions& options) {
  const Result& result = inputs.result;
  History history{.costs = compare_runs(inputs, options, [](const Visit& visit) {
                    return fmt::format("{:09}", visit.run);
                  })};
  Comparison& costs = history.costs;
  // A run in which everything failed is still a run.
  std::ranges::move(std::exchange(costs.empty_pairings, {}), std::back_inserter(costs.pairings));
  history.lines =
      gather_lines(inputs, costs, [&](const Pairing& pairing) -> std::optional<History::Line> {
        if (pairing.summarized_tests == 0 && pairing.missing_tests.empty()) return std::nullopt;
        return History::Line{result.runs[pairing.runs.back()].machine, pairing.configuration,
                             pairing.emulated};
      });
  for (History::Line& line : history.lines) drop_repeated_runs(history, line);
  find_what_is_current(history, options);
  for (History::Line& line : history.lines) follow_line(history, line);
  name_runs(costs.findings, [&](std::size_t visit) {
    const Run& run = result.runs[result.visits[visit].run];
    return run.date.empty() ? inputs.source_of(run) : run.date;
  });
  return history;
}

}  // namespace mitsuite
