#include "import/run_settings.h"

#include <algorithm>

#include "host/identity.h"
#include "model/text.h"
#include "parsers/parsers.h"

namespace mitsuite {
namespace {

// The number in "about 5000/s".
std::optional<double> estimated_rate(const std::string& value) {
  return to_number(before(after(value, setting::estimated).value_or(""), "/"));
}

bool is_same_setting(const std::string& name, const std::string& first, const std::string& second) {
  const auto first_rate = estimated_rate(first);
  const auto second_rate = estimated_rate(second);
  if (name != setting::rate || !first_rate || !second_rate) return first == second;
  return std::max(*first_rate, *second_rate) <= 1.05 * std::min(*first_rate, *second_rate);
}

}  // namespace

TextMap storable_settings(TextMap settings) {
  for (auto& [name, value] : settings) {
    const bool is_private = name == setting::query || name == setting::script_folder;
    if (is_private && value != "none") value = "digest " + id_for(value).substr(0, 8);
  }
  return settings;
}

std::string settings_text(const TextMap& settings) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : settings) parts.push_back(std::string(name).append("=" + value));
  return join(parts, "; ");
}

TextMap settings_from_text(const std::string& text) {
  TextMap settings;
  for (const auto part : split(text, "; ")) {
    if (const auto value = after(part, "=")) settings.emplace(before(part, "="), *value);
  }
  return settings;
}

TextMap defining_settings(TextMap settings) {
  // One script lies in different folders on different machines.
  settings.erase(setting::script_folder);
  return settings;
}

std::vector<Difference> setting_differences(const TextMap& first, const TextMap& second) {
  std::vector<Difference> found;
  for (const auto& [name, value] : defining_settings(first)) {
    const auto other = second.find(name);
    if (other == second.end() || is_same_setting(name, value, other->second)) continue;
    found.push_back({.what = name, .first = value, .second = other->second});
  }
  return found;
}

}  // namespace mitsuite
