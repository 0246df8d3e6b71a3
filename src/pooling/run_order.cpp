#include "pooling/run_order.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>
#include <numeric>
#include <tuple>

namespace mitsuite {
namespace {

// A date that is still to come is wrong, so the visit keeps its place after the ones before it.
class DateCheck {
 public:
  std::string_view believable(const std::string& date) {
    if (date > tomorrow_) return latest_;
    latest_ = std::max<std::string_view>(latest_, date);
    return date;
  }

 private:
  static constexpr std::time_t day = 86400;
  std::string tomorrow_ = fmt::format("{:%F %T}", fmt::gmtime(std::time(nullptr) + day));
  std::string_view latest_;
};

}  // namespace

std::vector<std::size_t> visits_in_order(const Result& result) {
  DateCheck check;
  std::vector<std::pair<int, std::string_view>> keys;
  keys.reserve(result.visits.size());
  for (const Visit& visit : result.visits)
    keys.emplace_back(visit.order, check.believable(visit.started));
  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t visit) { return keys[visit]; });
  return order;
}

void put_in_one_order(const std::vector<Result*>& results) {
  std::vector<std::pair<std::string_view, Visit*>> all;
  DateCheck check;
  for (Result* result : results) {
    const std::size_t first = all.size();
    for (const std::size_t index : visits_in_order(*result))
      all.emplace_back(check.believable(result->visits[index].started), &result->visits[index]);
    // No visit is later than one that was added after it.
    for (std::size_t i = all.size(); i > first + 1; --i)
      all[i - 2].first = std::min(all[i - 2].first, all[i - 1].first);
  }
  std::ranges::stable_sort(all, {}, [](const auto& entry) { return entry.first; });
  int order = 0;
  for (const auto& [date, visit] : all) visit->order = ++order;
}

}  // namespace mitsuite
