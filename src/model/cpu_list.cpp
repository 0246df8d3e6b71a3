#include "model/cpu_list.h"

#include <fmt/format.h>

#include <set>

#include "text/text.h"

namespace mitsuite {

std::optional<CpuList> parse_cpu_list(std::string_view text) {
  constexpr int highest_number = 8191;
  std::set<int> cpus;
  for (const auto range : split(text, ",")) {
    const auto first = to_integer(trim(before(range, "-")));
    const auto last = contains(range, "-") ? to_integer(*after(range, "-")) : first;
    if (!first || !last || *first > *last || *last > highest_number) return std::nullopt;
    for (auto cpu = *first; cpu <= *last; ++cpu) cpus.insert(static_cast<int>(cpu));
  }
  if (cpus.empty()) return std::nullopt;
  return CpuList(cpus.begin(), cpus.end());
}

std::string cpu_list_text(const CpuList& cpus) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0; first < cpus.size();) {
    std::size_t last = first;
    while (last + 1 < cpus.size() && cpus[last + 1] == cpus[last] + 1) ++last;
    ranges.push_back(first == last ? std::to_string(cpus[first])
                                   : fmt::format("{}-{}", cpus[first], cpus[last]));
    first = last + 1;
  }
  return join(ranges, ",");
}

}  // namespace mitsuite
