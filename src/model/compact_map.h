#pragma once

#include <algorithm>
#include <map>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

namespace mitsuite {

// A copy of the text that lasts as long as the program. Equal texts share one.
const std::string& interned(std::string_view text);

// A small map whose names are interned. A long history repeats the same dozen names in each of its
// trials, and std::map would then take most of a result's memory.
template <typename Value>
class CompactMap {
 public:
  using mapped_type = Value;
  using Map = std::map<std::string, Value>;

  CompactMap() = default;
  CompactMap(std::initializer_list<typename Map::value_type> entries) : CompactMap(Map(entries)) {}
  CompactMap(const Map& map) {
    for (const auto& [name, value] : map) (*this)[name] = value;
  }
  Map to_map() const {
    Map map;
    for (const auto& [name, value] : entries_) map.emplace(*name, value);
    return map;
  }

  // Pairs of a name and its value, in the order of the names.
  auto items() const {
    return entries_ | std::views::transform([](const Entry& entry) {
             return std::pair<const std::string&, const Value&>(*entry.name, entry.value);
           });
  }
  bool empty() const { return entries_.empty(); }
  bool contains(std::string_view name) const { return place_of(name) < entries_.size(); }
  const Value& at(std::string_view name) const { return entries_.at(place_of(name)).value; }

  Value value_or(std::string_view name, Value absent) const {
    const std::size_t place = place_of(name);
    return place < entries_.size() ? entries_[place].value : absent;
  }

  Value& operator[](std::string_view name) {
    // Names mostly come in order.
    const bool is_last = empty() || *entries_.back().name < name;
    auto place = is_last ? entries_.end() : std::ranges::lower_bound(entries_, name, {}, name_of);
    if (is_last || *place->name != name) place = entries_.insert(place, {&interned(name)});
    return place->value;
  }

  void shrink_to_fit() { entries_.shrink_to_fit(); }

  // Adds the values name by name.
  CompactMap& operator+=(const CompactMap& other) {
    if (empty()) return *this = other;
    for (std::size_t i = 0; i < other.entries_.size(); ++i) {
      const auto& [name, value] = other.entries_[i];
      // The trials of one test mostly have the same names.
      const bool is_in_step = i < entries_.size() && entries_[i].name == name;
      (is_in_step ? entries_[i].value : (*this)[*name]) += value;
    }
    return *this;
  }

  bool operator==(const CompactMap&) const = default;

 private:
  struct Entry {
    const std::string* name = nullptr;
    Value value{};

    bool operator==(const Entry&) const = default;
  };

  static std::string_view name_of(const Entry& entry) { return *entry.name; }
  std::size_t place_of(std::string_view name) const {
    return std::ranges::find_if(entries_, [&](const Entry& entry) { return *entry.name == name; }) -
           entries_.begin();
  }

  std::vector<Entry> entries_;  // Sorted by name.
};

}  // namespace mitsuite
