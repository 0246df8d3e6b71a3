#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "text/text.h"

namespace mitsuite {
namespace {

// Insertions, deletions, replacements, and swaps of two neighbours.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector cost(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
  for (std::size_t i = 0; i <= from.size(); ++i) {
    for (std::size_t j = 0; j <= to.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      const std::size_t replaced = cost[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
      cost[i][j] = std::min({replaced, cost[i - 1][j] + 1, cost[i][j - 1] + 1});
      const bool swapped = i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1];
      if (swapped) cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost.back().back();
}

std::string_view without_dashes(std::string_view name) {
  return name.substr(std::min(name.find_first_not_of('-'), name.size()));
}

bool is_near(std::string_view typed, std::string_view known) {
  const std::size_t shorter = std::min(typed.size(), known.size());
  if (shorter >= 3 && (contains(known, typed) || contains(typed, known))) return true;
  const std::size_t most_slips = typed.size() <= 4 ? 1 : 2;
  return edit_distance(typed, known) <= most_slips;
}

// What people type for our commands, options, profiles, routes and configurations.
std::optional<std::string> own_name_for(const std::string& typed,
                                        const std::vector<std::string>& names) {
  static const std::map<std::string, std::string> other_names = {
      {"run", "bench benchmark measure start test"},
      {"resume", "continue"},
      {"abort", "cancel stop kill"},
      {"doctor", "check diagnose"},
      {"list", "ls results"},
      {"compare", "report analyze analyse"},
      {"show", "export view"},
      {"history", "trend timeline"},
      {"new", "init create"},
      {"result remove", "delete del remove rm"},
      {"result rename", "rename mv"},
      {"result log", "log logs"},
      {"result note", "note"},
      {"result tag", "tag"},
      {"result drop", "drop"},
      {"remove", "delete del rm"},
      {"rename", "mv move"},
      {"pgbench", "postgres postgresql pg psql"},
      {"mysql", "mariadb sysbench"},
      {"apache", "httpd"},
      {"redis", "valkey"},
      {"guest", "vm qemu kvm"},
      {"default", "on auto"},
      {"off", "none"},
      {"kernel", "linux release"},
      {"--rounds", "--runs --repeat --iterations"},
      {"--duration", "--time --seconds"},
      {"--only", "--filter --include"},
      {"--skip", "--exclude"},
      {"--via", "--route"},
      {"--yes", "--force -y -f"}};
  for (const auto& [own, others] : other_names) {
    const bool is_offered = std::ranges::count(names, before(own, " ")) > 0;
    if (is_offered && std::ranges::count(words(others), typed) > 0) return own;
  }
  return std::nullopt;
}

std::optional<std::string> nearest_name(const std::string& typed,
                                        const std::vector<std::string>& names) {
  std::optional<std::string> nearest;
  std::size_t least_distance = 0;
  for (const auto& name : names) {
    const std::string known = lower(name.substr(0, 200));
    if (!is_near(without_dashes(typed), without_dashes(known))) continue;
    const std::size_t distance = edit_distance(typed, known);
    if (nearest && distance >= least_distance) continue;
    nearest = name;
    least_distance = distance;
  }
  return nearest;
}

}  // namespace

std::string suggest(std::string_view wrong, const std::vector<std::string>& names) {
  const std::string typed = lower(wrong.substr(0, 200));
  auto meant = own_name_for(typed, names);
  if (!meant) meant = nearest_name(typed, names);
  return meant ? fmt::format(" Did you mean '{}'?", *meant) : "";
}

}  // namespace mitsuite
