#include "analysis/sweeps.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "text/text.h"

namespace mitsuite {
namespace {

// "MySQL read-only" for "MySQL read-only threads=8". A Phoronix profile names options as
// " - Size: Large".
std::string family_name(const Test& test) {
  std::string name;
  for (const auto part : split(test.name, " - ")) {
    const auto is_option = [&](const auto& option) {
      return contains(part, ": ") && option.second.starts_with(before(*after(part, ": "), ","));
    };
    if (!name.empty() && std::ranges::any_of(test.options, is_option)) {
      name += part.substr(std::min(part.find(", "), part.size()));
      continue;
    }
    for (const auto word : words(part)) {
      if (!contains(word, "=") || !test.options.contains(std::string(before(word, "="))))
        name.append(name.empty() ? "" : " ").append(word);
    }
  }
  return name;
}

std::string option_value(const Test& test, const std::string& id) {
  return test.options.contains(id) ? test.options.at(id) : "";
}

bool in_natural_order(const std::string& a, const std::string& b) {
  return ::strverscmp(a.c_str(), b.c_str()) < 0;
}

std::optional<Sweep> sweep_of(const std::string& title, const std::vector<const Test*>& tests,
                              const std::vector<std::size_t>& rows) {
  std::map<std::string, std::set<std::string>> varying;
  for (const Test* test : tests) {
    for (const auto& [id, value] : test->options) varying[id].insert(value);
  }
  std::erase_if(varying, [](const auto& entry) { return entry.second.size() < 2; });
  if (varying.empty()) return std::nullopt;
  const auto& [option, values] =
      *std::ranges::max_element(varying, {}, [](const auto& entry) { return entry.second.size(); });
  Sweep sweep{title, option, {values.begin(), values.end()}};
  std::ranges::sort(sweep.values, in_natural_order);
  for (std::size_t i = 0; i < tests.size(); ++i) {
    std::vector<std::string> others;
    for (const auto& entry : varying) {
      if (entry.first != option)
        others.push_back(entry.first + "=" + option_value(*tests[i], entry.first));
    }
    const std::size_t place =
        std::ranges::find(sweep.values, option_value(*tests[i], option)) - sweep.values.begin();
    if (place == sweep.values.size()) continue;
    auto series = std::ranges::find(sweep.series, join(others, " "), &Sweep::Series::name);
    if (series == sweep.series.end()) series = sweep.series.insert(series, {join(others, " ")});
    series->rows.resize(sweep.values.size());
    series->rows[place] = rows[i];
  }
  // A single point is no line.
  std::erase_if(sweep.series, [](const Sweep::Series& series) {
    return std::ranges::count_if(series.rows, [](const auto& row) { return row.has_value(); }) < 2;
  });
  std::ranges::sort(sweep.series, in_natural_order, &Sweep::Series::name);
  return sweep.series.empty() ? std::nullopt : std::optional(sweep);
}

}  // namespace

std::vector<Sweep> find_sweeps(const Result& result, const std::vector<Row>& rows) {
  std::map<std::tuple<std::string, std::string, std::string>,
           std::pair<std::vector<const Test*>, std::vector<std::size_t>>>
      families;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Test& test = result.tests[rows[i].counted_as];
    if (!rows[i].primary || test.options.empty()) continue;
    auto& [tests, places] = families[{family_name(test), test.profile, test.unit}];
    tests.push_back(&test);
    places.push_back(i);
  }
  std::vector<Sweep> sweeps;
  for (const auto& [key, family] : families) {
    if (auto sweep = sweep_of(std::get<0>(key), family.first, family.second))
      sweeps.push_back(std::move(*sweep));
  }
  return sweeps;
}

}  // namespace mitsuite
