#include "formats/sheets/totals.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "text/text.h"

namespace mitsuite {
namespace {

struct SideSums {
  double count = 0;
  double sum = 0;
  double sum_of_logs = 0;

  bool give(double value) const {
    constexpr double rounding = 0.005;
    return count > 1 &&
           std::ranges::any_of(std::array{sum, sum / count, std::exp(sum_of_logs / count)},
                               [&](double own) { return std::abs(own / value - 1) <= rounding; });
  }
};

std::string side_of(const TrialRow& row) {
  return join({row.machine, row.configuration, row.round, row.visit}, "\n");
}

}  // namespace

std::set<std::string> find_totals(const std::vector<TrialRow>& rows) {
  static const RE2 total_name(
      R"((?i)(grand )?total|sum|overall|average|avg|(geo(metric)? ?)?mean)");
  std::set<std::string> names;
  for (const TrialRow& row : rows) names.insert(row.test);
  std::erase_if(names, [](const std::string& name) { return !RE2::FullMatch(name, total_name); });
  if (names.empty()) return names;

  std::map<std::string, SideSums> sides;
  for (const TrialRow& row : rows) {
    if (!row.value || names.contains(row.test)) continue;
    SideSums& side = sides[side_of(row)];
    ++side.count;
    side.sum += *row.value;
    side.sum_of_logs += std::log(*row.value);
  }
  for (const TrialRow& row : rows) {
    if (names.contains(row.test) && row.value && !sides[side_of(row)].give(*row.value))
      names.erase(row.test);
  }
  return names;
}

}  // namespace mitsuite
