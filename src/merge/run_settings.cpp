#include "merge/run_settings.h"

#include <algorithm>

#include "host/identity.h"
#include "parsers/parsers.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Without what only tells how to read another setting.
TextMap defining_settings(TextMap settings) {
  settings.erase(setting::whole_seconds);
  return settings;
}

// The number in "about 5000/s".
std::optional<double> estimated_rate(const std::string& value) {
  return to_number(before(after(value, setting::estimated).value_or(""), "/"));
}

bool is_same_rate(const std::string& first, const std::string& second) {
  const auto one = estimated_rate(first);
  const auto other = estimated_rate(second);
  return one && other && std::max(*one, *other) <= 1.05 * std::min(*one, *other);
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
  TextMap both = first;
  both.insert(second.begin(), second.end());
  std::vector<Difference> found;
  for (const auto& [name, unused] : defining_settings(both)) {
    const Difference values{
        .what = name, .first = value_of(first, name), .second = value_of(second, name)};
    const bool is_same = values.first == values.second ||
                         (name == setting::rate && is_same_rate(values.first, values.second)) ||
                         (name == setting::requests && lasted_as_long);
    if (!is_same) found.push_back(values);
  }
  return found;
}

}  // namespace mitsuite
