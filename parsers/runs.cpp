#include "parsers/runs.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/errors.h"
#include "model/text.h"
#include "parsers/pattern.h"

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
  return run.settings == part.settings &&
         std::ranges::count(run.readings, test, &Reading::name) == 0;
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
    auto& readings = runs.back().readings;
    readings.insert(readings.end(), part.readings.begin(), part.readings.end());
  }
  for (Parsed& run : runs) std::ranges::stable_partition(run.readings, &Reading::primary);
  return runs;
}

Parsed only_run(std::vector<Parsed> runs, std::string_view tool) {
  if (runs.size() != 1) {
    throw Failure(fmt::format("{}: the output holds {} runs, not one", tool, runs.size()));
  }
  return std::move(runs.front());
}

}  // namespace mitsuite
