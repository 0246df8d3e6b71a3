#include "parsers/parsed.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "text/text.h"

namespace mitsuite {
namespace {

bool is_average_latency(const Reading& reading) {
  return reading.role == ReadingRole::average_latency;
}

void make_latency_primary(Parsed& parsed) {
  for (Reading& reading : parsed.readings) {
    if (reading.primary && !reading.role) reading.role = ReadingRole::score;
    reading.primary = is_average_latency(reading);
  }
}

}  // namespace

void add_latency(Parsed& parsed, const std::string& name, std::optional<double> milliseconds) {
  if (!milliseconds || *milliseconds <= 0) return;
  ReadingRole role = ReadingRole::latency;
  if (name.ends_with(p99_latency)) role = ReadingRole::p99;
  if (name.ends_with(average_latency)) role = ReadingRole::average_latency;
  parsed.readings.push_back({.name = name,
                             .value = *milliseconds,
                             .unit = "ms",
                             .direction = Direction::lower,
                             .primary = false,
                             .role = role});
}

void add_percentiles(Parsed& parsed, const LatencyHistogram& histogram) {
  std::int64_t total = 0;
  for (const auto& [milliseconds, count] : histogram) total += count;
  const auto percentile = [&](int percent) -> std::optional<double> {
    std::int64_t so_far = 0;
    for (const auto& [milliseconds, count] : histogram) {
      so_far += count;
      if (100 * so_far >= percent * total) return milliseconds;
    }
    return std::nullopt;
  };
  add_latency(parsed, median_latency, percentile(50));
  if (total >= 100) add_latency(parsed, p99_latency, percentile(99));
}

void add_error_share(Parsed& parsed, const std::string& name, double percent) {
  parsed.readings.push_back({.name = name,
                             .value = percent,
                             .unit = "%",
                             .direction = Direction::none,
                             .primary = false});
}

void add_setting(Parsed& parsed, const std::string& name, std::string_view value) {
  const std::string text(trim(valid_text(value)));
  if (!text.empty()) parsed.settings[name] = text;
}

void add_request_target(Parsed& parsed, std::string_view target) {
  const std::string_view path = before(target, "?");
  add_setting(parsed, "path", path.empty() ? "/" : path);
  add_setting(parsed, setting::query, after(target, "?").value_or("none"));
}

void set_fixed_rate(Parsed& parsed, const Log& log, std::string_view rate) {
  if (std::ranges::none_of(parsed.readings, is_average_latency)) {
    log.fail("the rate was fixed, so only latency can show a cost, and the output gives none");
  }
  make_latency_primary(parsed);
  parsed.fixed_rate = true;
  add_setting(parsed, setting::rate, rate);
}

void note_waiting(Parsed& parsed) {
  const std::string& unit = parsed.readings.front().unit;
  if (parsed.fixed_rate || (unit != "requests/s" && unit != "transactions/s")) return;
  parsed.waiting.emplace();
  // A run of several tests, such as Redis's SET and GET, has a rate and an average for each.
  std::vector<double> rates;
  std::vector<double> milliseconds;
  for (const Reading& reading : parsed.readings) {
    if (reading.primary) rates.push_back(reading.value);
    if (is_average_latency(reading)) milliseconds.push_back(reading.value);
  }
  if (parsed.connections <= 0 || rates.size() != milliseconds.size()) return;
  double share = 1;
  for (std::size_t i = 0; i < rates.size(); ++i)
    share = std::min(share, rates[i] * milliseconds[i] / 1000 / parsed.connections);
  parsed.waiting->share = share;
  if (share < least_waiting_share) make_latency_primary(parsed);
}

Counters waiting_counters(const Parsed& parsed) {
  if (!parsed.waiting) return {};
  if (!parsed.waiting->share) return {{waiting_unknown_mark, 1}};
  return {{waiting_share, std::round(1000 * *parsed.waiting->share) / 1000}};
}

void require_rate_fits(const Log& log, double rate, std::int64_t count, double seconds,
                       double rounding) {
  constexpr double tolerance = 0.02;
  constexpr double rounding_of_rate = 0.005;
  if (count <= 0 || seconds <= 0) return;
  const double implied_seconds = static_cast<double>(count) / rate;
  if (std::abs(implied_seconds - seconds) <=
      rounding + (tolerance + rounding_of_rate / rate) * seconds)
    return;
  log.fail(
      fmt::format("its figures contradict each other: {} requests in {:g} s are {:.0f} a second, "
                  "and it says {:.0f}",
                  count, seconds, static_cast<double>(count) / seconds, rate));
}

std::string estimate_target_rate(double achieved, std::int64_t operations) {
  // Arrivals are random, so their count strays by its square root. Starting up takes a little more.
  const double chance = operations > 0 ? 3 / std::sqrt(static_cast<double>(operations)) : 0;
  const double tolerance = std::max(0.02, chance);
  double target = achieved;
  for (const int decimals : {2, 1, 0}) {
    const double rounded = to_number(fmt::format("{:.{}e}", achieved, decimals)).value_or(achieved);
    if (std::abs(rounded - achieved) <= tolerance * achieved) target = rounded;
  }
  return fmt::format("{}{}/s", setting::estimated, target);
}

}  // namespace mitsuite
