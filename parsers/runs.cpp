#include "parsers/runs.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "model/errors.h"
#include "parsers/pattern.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Offsets in `output`. The first is 0.
std::vector<std::size_t> run_starts(std::string_view output,
                                    const std::vector<Pattern>& landmarks) {
  std::vector<std::size_t> starts = {0};
  auto next_expected = landmarks.begin();
  for (const auto line : lines(output)) {
    const auto landmark = std::ranges::find_if(
        landmarks, [&](const Pattern& pattern) { return pattern.found_in(trim(line)); });
    if (landmark == landmarks.end()) continue;
    if (landmark < next_expected) starts.push_back(line.data() - output.data());
    next_expected = landmark + 1;
  }
  return starts;
}

bool continues_run(const Parsed& run, const Parsed& part) {
  const std::string& test = part.readings.front().name;
  // Under one count of requests, each test takes its own time; under one time, its own count.
  const auto without = [](TextMap settings, const char* name) {
    settings.erase(name);
    return settings;
  };
  const auto agree_but_for = [&](const char* name) {
    return without(run.settings, name) == without(part.settings, name);
  };
  const bool is_timed = run.settings.contains(setting::whole_seconds);
  return (agree_but_for(setting::whole_seconds) ||
          (is_timed && agree_but_for(setting::requests))) &&
         std::ranges::count(run.readings, test, &Reading::name) == 0;
}

Parsed mean_of_repetitions(std::vector<Parsed> runs) {
  std::map<std::string, std::vector<double>> values;
  for (const Parsed& run : runs) {
    for (const Reading& reading : run.readings) values[reading.name].push_back(reading.value);
  }
  // The first run has every test.
  for (Reading& reading : runs.front().readings) {
    const auto& own = values.at(reading.name);
    reading.value = std::accumulate(own.begin(), own.end(), 0.0) / static_cast<double>(own.size());
  }
  return std::move(runs.front());
}

}  // namespace

std::vector<Parsed> parse_each_run(std::string_view output,
                                   std::initializer_list<std::string_view> landmarks,
                                   Parsed (*parse_run)(std::string_view)) {
  const auto starts = run_starts(output, std::vector<Pattern>(landmarks.begin(), landmarks.end()));
  if (starts.size() == 1) return {parse_run(output)};
  std::vector<Parsed> runs;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const std::size_t end = i + 1 < starts.size() ? starts[i + 1] : output.size();
    try {
      runs.push_back(parse_run(output.substr(starts[i], end - starts[i])));
    } catch (const Failure& error) {
      const auto line = 1 + std::ranges::count(output.substr(0, starts[i]), '\n');
      throw Failure(
          fmt::format("run {} of {}, from line {}: {}", i + 1, starts.size(), line, error.what()));
    }
  }
  return runs;
}

std::vector<Parsed> group_into_runs(const std::vector<Parsed>& parts) {
  std::vector<Parsed> runs;
  for (const Parsed& part : parts) {
    if (runs.empty() || !continues_run(runs.back(), part)) {
      runs.push_back(part);
      continue;
    }
    runs.back().operations += part.operations;
    auto& readings = runs.back().readings;
    readings.insert(readings.end(), part.readings.begin(), part.readings.end());
  }
  for (Parsed& run : runs)
    std::ranges::stable_partition(run.readings, [&](const Reading& reading) {
      return run.fixed_rate ? reading.direction == Direction::higher : reading.primary;
    });
  return runs;
}

std::vector<Parsed> group_repetitions(const std::vector<Parsed>& parts) {
  std::vector<Parsed> runs;
  std::map<std::string, std::size_t> parts_so_far;  // By test.
  for (const Parsed& part : parts) {
    const std::size_t index = parts_so_far[part.readings.front().name]++;
    if (index == runs.size()) runs.push_back({.names_its_tests = true, .is_repetition = true});
    Parsed& run = runs[index];
    for (Reading reading : part.readings) {
      if (reading.primary) reading.role = ReadingRole::score;  // Whatever the user has called it.
      run.readings.push_back(reading);
    }
    std::ranges::copy(part.warnings, std::back_inserter(run.warnings));
    run.settings.insert(part.settings.begin(), part.settings.end());
  }
  return runs;
}

Parsed only_run(std::vector<Parsed> runs, std::string_view tool) {
  const auto repeats_the_first = [&](const Parsed& run) {
    return run.is_repetition && std::ranges::includes(runs.front().settings, run.settings);
  };
  if (runs.size() > 1 && std::ranges::all_of(runs, repeats_the_first))
    return mean_of_repetitions(std::move(runs));
  if (runs.size() != 1) {
    throw Failure(fmt::format("{}: the output holds {} runs, not one", tool, runs.size()));
  }
  return std::move(runs.front());
}

}  // namespace mitsuite
