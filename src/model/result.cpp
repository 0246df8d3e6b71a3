#include "model/result.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <unordered_map>
#include <unordered_set>

namespace mitsuite {

std::vector<double> Sample::values() const {
  std::vector<double> result;
  for (const auto& trial : trials) {
    if (trial.value) result.push_back(*trial.value);
  }
  return result;
}

std::vector<std::string> Sample::errors() const {
  std::vector<std::string> result;
  for (const auto& trial : trials) {
    if (!trial.value && std::ranges::find(result, trial.error) == result.end())
      result.push_back(trial.error);
  }
  return result;
}

std::optional<double> Sample::score() const {
  if (stated) return stated;
  double mean = 0;
  int count = 0;
  for (const auto& trial : trials) {
    if (trial.value) mean += (*trial.value - mean) / ++count;
  }
  return count > 0 ? std::optional(mean) : std::nullopt;
}

std::optional<double> configuration_score(const std::vector<const Sample*>& samples) {
  double sum = 0;
  double log_sum = 0;
  int count = 0;
  for (const Sample* sample : samples) {
    const auto score = sample->score();
    if (!score) continue;
    sum += *score;
    log_sum += std::log(*score);
    ++count;
  }
  if (count == 0) return std::nullopt;
  return count > 1 && std::isfinite(log_sum) ? std::exp(log_sum / count) : sum / count;
}

Test Test::without_samples() const {
  return {.profile = profile,
          .name = name,
          .arguments = arguments,
          .unit = unit,
          .direction = direction,
          .primary = primary,
          .options = options,
          .heading = heading,
          .repeat = repeat,
          .forbids_sharing = forbids_sharing,
          .kind = kind,
          .job = job,
          .role = role,
          .layout = layout,
          .checks = checks};
}

std::string Test::key() const {
  // As in Phoronix, a profile's last version number marks changes that leave scores comparable.
  const std::string_view identifier = heading.identifier;
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", profile,
                     identifier.substr(0, identifier.rfind('.')), name, arguments,
                     heading.app_version, unit, static_cast<int>(direction),
                     has_scores() ? "" : heading.display_format, repeat);
}

std::vector<std::string> distinct_names(const std::vector<Test>& tests) {
  const std::array<std::function<std::string(const Test&)>, 7> details = {
      [](const Test& test) { return test.profile; },
      [](const Test& test) { return test.layout ? name_of(*test.layout) : ""; },
      [](const Test& test) { return test.unit; },
      [](const Test& test) { return test.arguments; },
      [](const Test& test) { return test.heading.app_version; },
      [](const Test& test) { return test.heading.identifier; },
      [](const Test& test) {
        return test.repeat == 0 ? "" : fmt::format("repeat {}", test.repeat);
      }};
  std::vector<std::string> names;
  names.reserve(tests.size());
  for (const auto& test : tests) names.push_back(test.name);
  for (const auto& detail : details) {
    std::unordered_map<std::string, std::size_t> first;
    std::unordered_set<std::string> told_apart;
    for (std::size_t i = 0; i < tests.size(); ++i) {
      const auto [found, fresh] = first.try_emplace(names[i], i);
      if (!fresh && detail(tests[found->second]) != detail(tests[i])) told_apart.insert(names[i]);
    }
    if (first.size() == tests.size()) break;
    for (std::size_t i = 0; i < tests.size(); ++i) {
      if (told_apart.contains(names[i]) && !detail(tests[i]).empty())
        names[i] += " [" + detail(tests[i]) + "]";
    }
  }
  return names;
}

}  // namespace mitsuite
