#include "merge/run_settings.h"

#include <algorithm>
#include <cmath>

#include "host/identity.h"
#include "parsers/parsers.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Without what only tells how to read another setting.
TextMap defining_settings(TextMap settings) {
  settings.erase(setting::whole_seconds);
  settings.erase(setting::under_way);
  return settings;
}

// The number in "about 5000/s" or "about 90%".
std::optional<double> estimated_number(const std::string& value, std::string_view unit) {
  return value.ends_with(unit)
             ? to_number(before(after(value, setting::estimated).value_or(""), unit))
             : std::nullopt;
}

bool is_same_share(const Difference& values) {
  constexpr double tolerated_points = 5;
  const auto one = estimated_number(values.first, "%");
  const auto other = estimated_number(values.second, "%");
  return one && other && std::abs(*one - *other) <= tolerated_points;
}

// A paced load has more requests under way at a higher rate. One that is not paced has as many as
// it has connections, whatever rate the server gives it.
bool is_same_rate(const Difference& rates, const Difference& under_way) {
  const auto log_ratio = [](std::optional<double> one, std::optional<double> other) {
    return one > 0 && other > 0
               ? std::optional(std::abs(std::log(one.value_or(1) / other.value_or(1))))
               : std::nullopt;
  };
  const auto of_rates =
      log_ratio(estimated_number(rates.first, "/s"), estimated_number(rates.second, "/s"));
  const auto of_requests = log_ratio(to_number(under_way.first), to_number(under_way.second));
  return of_rates && (*of_rates <= std::log(1.05) || (of_requests && *of_requests < *of_rates / 3));
}

std::string value_of(const TextMap& settings, const std::string& name) {
  return settings.contains(name) ? settings.at(name) : "not stated";
}

}  // namespace

TextMap storable_settings(TextMap settings) {
  for (auto& [name, value] : settings) {
    const bool is_private = name == setting::query || name == setting::script_folder;
    if (is_private && value != "none") value = "digest " + id_for(value).substr(0, 8);
  }
  return settings;
}

std::string settings_as_arguments(const TextMap& settings) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : defining_settings(settings)) parts.push_back(name + "=" + value);
  return join(parts, "; ");
}

std::vector<Difference> setting_differences(const TextMap& first, const TextMap& second) {
  const bool lasted_as_long =
      first.contains(setting::whole_seconds) &&
      value_of(first, setting::whole_seconds) == value_of(second, setting::whole_seconds);
  const auto values_of = [&](const std::string& name) {
    return Difference{
        .what = name, .first = value_of(first, name), .second = value_of(second, name)};
  };
  TextMap both = first;
  both.insert(second.begin(), second.end());
  std::vector<Difference> found;
  for (const auto& [name, unused] : defining_settings(both)) {
    const Difference values = values_of(name);
    const bool is_same =
        values.first == values.second || is_same_share(values) ||
        (name == setting::rate && is_same_rate(values, values_of(setting::under_way))) ||
        (name == setting::requests && lasted_as_long);
    if (!is_same) found.push_back(values);
  }
  return found;
}

}  // namespace mitsuite
