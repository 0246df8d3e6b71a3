#include "runners/analytics_answers.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "model/errors.h"

namespace mitsuite {
namespace {

std::int64_t mix(std::int64_t row, std::int64_t column) {
  constexpr std::int64_t prime = 2147483647;
  const std::int64_t seed = (row * 48271 + column * 1000003) % prime;
  return seed * seed % prime;
}

// One row of lineitem, with its order and customer.
struct LineItem {
  std::int64_t row, orders;

  std::int64_t order() const { return row / 4; }
  std::int64_t customer() const { return mix(order(), 3) % (orders / 10); }
  std::int64_t nation() const { return mix(customer(), 1) % 25; }
  std::int64_t segment() const { return mix(customer(), 2) % 5; }
  std::int64_t order_day() const { return mix(order(), 4) % 2400; }
  std::int64_t part() const { return mix(row, 5) % (orders / 8); }
  std::int64_t quantity() const { return 1 + mix(row, 6) % 50; }
  std::int64_t price() const { return 100 + mix(row, 7) % 100000; }
  std::int64_t revenue() const { return price() * (100 - mix(row, 8) % 11); }
  std::int64_t flag() const { return mix(row, 9) % 3; }
  std::int64_t ship_day() const { return mix(row, 10) % 2500; }
};

template <typename Action>
void each_item(std::int64_t orders, Action action) {
  for (std::int64_t row = 0; row < 4 * orders; ++row) action(LineItem{row, orders});
}

template <typename Pairs>
std::string pairs_csv(const Pairs& pairs) {
  std::string text;
  for (const auto& [key, value] : pairs) text += fmt::format("{},{}\n", key, value);
  return text;
}

std::string scan_answer(std::int64_t orders) {
  std::map<std::int64_t, std::array<std::int64_t, 3>> flags;
  each_item(orders, [&](const LineItem& item) {
    if (item.ship_day() > 2400) return;
    auto& [count, quantity, revenue] = flags[item.flag()];
    ++count;
    quantity += item.quantity();
    revenue += item.revenue();
  });
  std::string text;
  for (const auto& [flag, sums] : flags)
    text += fmt::format("{},{},{},{}\n", flag, sums[0], sums[1], sums[2]);
  return text;
}

std::string join_answer(std::int64_t orders) {
  std::map<std::int64_t, std::int64_t> nations;
  each_item(orders, [&](const LineItem& item) {
    if (item.order_day() >= 365 && item.order_day() <= 729)
      nations[item.nation()] += item.revenue();
  });
  return pairs_csv(nations);
}

std::string top_answer(std::int64_t orders) {
  std::vector<std::pair<std::int64_t, std::int64_t>> revenues;
  each_item(orders, [&](const LineItem& item) {
    if (item.order_day() >= 1200 || item.ship_day() <= 1200 || item.segment() != 1) return;
    if (revenues.empty() || revenues.back().first != item.order())
      revenues.emplace_back(item.order(), 0);
    revenues.back().second += item.revenue();
  });
  std::ranges::stable_sort(revenues,
                           [](const auto& a, const auto& b) { return a.second > b.second; });
  revenues.resize(std::min<std::size_t>(revenues.size(), 10));
  return pairs_csv(revenues);
}

std::string subquery_answer(std::int64_t orders) {
  std::vector<std::pair<std::int64_t, std::int64_t>> parts(orders /
                                                           8);  // Items, and their quantity.
  each_item(orders, [&](const LineItem& item) {
    ++parts[item.part()].first;
    parts[item.part()].second += item.quantity();
  });
  std::int64_t count = 0;
  std::int64_t price = 0;
  each_item(orders, [&](const LineItem& item) {
    const auto [items, quantity] = parts[item.part()];
    if (item.part() % 10 != 0 || 5 * item.quantity() * items >= quantity) return;
    ++count;
    price += item.price();
  });
  return fmt::format("{},{}\n", count, price);
}

}  // namespace

std::string analytics_answer(const std::string& query, std::int64_t orders) {
  if (query == "scan") return scan_answer(orders);
  if (query == "join") return join_answer(orders);
  if (query == "top-n") return top_answer(orders);
  if (query == "subquery") return subquery_answer(orders);
  throw Failure("there is no known answer to the query " + query);
}

}  // namespace mitsuite
