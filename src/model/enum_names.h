#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Names for the enums that users type or that files store. An enum takes part by declaring, beside
// itself, a function enum_names(Enum) that lists a name for each of its values, in order.
namespace mitsuite {

template <typename Enum>
concept NamedEnum = requires(Enum value) { enum_names(value); };

template <NamedEnum Enum>
std::string name_of(Enum value) {
  return enum_names(value).at(static_cast<std::size_t>(value));
}

template <NamedEnum Enum>
std::vector<std::string> all_names() {
  const auto names = enum_names(Enum{});
  return {names.begin(), names.end()};
}

template <NamedEnum Enum>
std::vector<Enum> all_values() {
  std::vector<Enum> values(enum_names(Enum{}).size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<Enum>(i);
  return values;
}

template <NamedEnum Enum>
std::optional<Enum> from_name(std::string_view name) {
  const auto names = enum_names(Enum{});
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace mitsuite
