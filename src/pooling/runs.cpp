#include "pooling/runs.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>

#include "pooling/environment.h"
#include "pooling/run_order.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr std::array version_parts = {"kernel", fact::microcode, "host kernel"};

// Adds a run for each campaign, and for each day outside campaigns, of one machine.
class RunGrouping {
 public:
  RunGrouping(Result& result, const std::vector<std::size_t>& visits) : result_(result) {
    std::map<std::pair<std::string_view, std::string>, std::string>
        first_values;  // By side and part.
    for (const std::size_t index : visits) {
      const Visit& visit = result.visits[index];
      sides_.insert(visit.configuration);
      for (const auto& [part, value] : environment_of(visit).version) {
        // Another program's systems get their names later.
        if (first_values.try_emplace({visit.configuration, part}, value).first->second != value &&
            !visit.machine.empty())
          updated_parts_.insert(part);
      }
    }
  }

  void add(std::size_t index) {
    Visit& visit = result_.visits[index];
    const Environment environment = environment_of(visit);
    visit.run =
        visit.round > 0 ? run_of_campaign(visit) : run_of_day(visit, version_text(environment));
    Run& run = result_.runs[visit.run];
    run.visits.push_back(index);
    run.date = std::max(run.date, visit.started);
    for (const auto part : {&Environment::hardware, &Environment::size, &Environment::version}) {
      for (const auto& [name, value] : environment.*part)
        add_value((run.environment.*part)[name], value);
    }
  }

  // Only what has been updated, as in "kernel 6.1.0-9, microcode 0x2b".
  std::string version_text(const Environment& environment) const {
    std::vector<std::string> parts;
    for (const char* part : version_parts) {
      if (updated_parts_.contains(part) && environment.version.contains(part))
        parts.push_back(part + (" " + environment.version.at(part)));
    }
    return join(parts);
  }

 private:
  struct Day {
    std::size_t run = 0;
    std::string_view date;
    std::set<std::string_view> sides;
  };

  // The sides of a run may differ, as in "6.1 and 6.12".
  static void add_value(std::string& values, const std::string& value) {
    if (values == value) return;
    std::set<std::string> all = {value};
    for (const auto known : split(values, " and ")) all.emplace(known);
    all.erase("");
    values = join({all.begin(), all.end()}, " and ");
  }

  std::size_t start_run(const std::string& id, const Visit& visit) {
    result_.runs.push_back({.id = id, .machine = visit.machine});
    return result_.runs.size() - 1;
  }

  std::size_t run_of_campaign(const Visit& visit) {
    const auto [entry, is_new] = campaigns_.try_emplace(visit.campaign);
    if (is_new) entry->second = start_run(visit.campaign, visit);
    return entry->second;
  }

  std::size_t run_of_day(const Visit& visit, const std::string& version) {
    const auto [entry, is_new] = days_.try_emplace(version);
    Day& day = entry->second;
    const std::string_view date = before(visit.started, " ");
    if (is_new || (date != day.date && day.sides.size() >= std::min<std::size_t>(2, sides_.size())))
      day = {start_run(visit.id, visit)};
    day.date = date;
    day.sides.insert(visit.configuration);
    return day.run;
  }

  Result& result_;
  std::set<std::string_view> sides_;
  std::set<std::string> updated_parts_;
  std::map<std::string_view, std::size_t> campaigns_;
  std::map<std::string, Day> days_;  // The latest of each version.
};

// The digest of each part of each job.
using Build = std::map<std::pair<std::string, std::string>, std::string>;

// Notes each run's pacing, and gives its build. A job's first test holds both.
std::vector<Build> read_trials(Result& result) {
  std::vector<Build> builds(result.runs.size());
  for (const Test& test : result.tests) {
    const std::string job = test.job_key();
    for (const Sample& sample : test.samples) {
      const Visit& visit = result.visits[sample.visit];
      const auto trial = std::ranges::find_if(sample.trials, [](const Outcome& one) {
        return !one.work.empty() || !one.counters.empty();
      });
      if (trial == sample.trials.end() || visit.round == 0) continue;
      double& seconds = result.runs[visit.run].environment.turn_seconds[job];
      if (trial->counters.contains(turn_count)) seconds = std::max(seconds, visit.turn_seconds);
      for (const auto& [part, digest] : trial->work.items()) {
        if (is_part_of_build(part)) builds[visit.run][{job, part}] = digest;
      }
    }
  }
  return builds;
}

// A machine's builds are numbered as they first appear, and one ends where a program, a script or a
// profile of any job changes. A job that is added or left out is no new build. Gives their number.
std::size_t number_builds(std::span<Run> runs, std::span<const Build> builds,
                          const Result& result) {
  // Until a part is first seen, it counts as what it is then.
  Build current;
  for (const Build& build : builds) current.insert(build.begin(), build.end());
  std::map<Build, int> numbers;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (result.visits[runs[i].visits.front()].round == 0) continue;
    for (const auto& [part, digest] : builds[i]) current[part] = digest;
    runs[i].environment.build =
        numbers.try_emplace(current, static_cast<int>(numbers.size()) + 1).first->second;
  }
  return numbers.size();
}

}  // namespace

void find_runs(Result& result) {
  std::map<std::string_view, std::vector<std::size_t>> by_machine;
  for (const std::size_t visit : visits_in_order(result))
    by_machine[result.visits[visit].machine].push_back(visit);

  result.runs.clear();
  std::vector<std::pair<RunGrouping, std::size_t>> machines;  // Each with the end of its runs.
  for (const auto& [machine, visits] : by_machine) {
    RunGrouping grouping(result, visits);
    for (const std::size_t visit : visits) grouping.add(visit);
    machines.emplace_back(std::move(grouping), result.runs.size());
  }

  const std::vector<Build> builds = read_trials(result);
  std::size_t first = 0;
  for (const auto& [grouping, end] : machines) {
    const auto runs = std::span(result.runs).subspan(first, end - first);
    const bool has_several_builds =
        number_builds(runs, std::span(builds).subspan(first, end - first), result) > 1;
    for (const Run& run : runs) {
      std::string version = grouping.version_text(run.environment);
      if (has_several_builds && run.environment.build > 0)
        version +=
            (version.empty() ? "build " : ", build ") + std::to_string(run.environment.build);
      for (const std::size_t visit : run.visits) result.visits[visit].version = version;
    }
    first = end;
  }
  sort_runs(result);
}

void sort_runs(Result& result) {
  std::vector<std::size_t> places(result.visits.size());
  std::size_t place = 0;
  for (const std::size_t visit : visits_in_order(result)) places[visit] = place++;
  std::ranges::sort(result.runs, {}, [&](const Run& run) { return places[run.visits.back()]; });
  for (std::size_t i = 0; i < result.runs.size(); ++i) {
    for (const std::size_t visit : result.runs[i].visits) result.visits[visit].run = i;
  }
}

}  // namespace mitsuite
