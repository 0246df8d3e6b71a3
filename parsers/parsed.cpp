#include "parsers/parsed.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "text/text.h"

namespace mitsuite {

void add_latency(Parsed& parsed, const std::string& name, std::optional<double> milliseconds) {
  if (!milliseconds || *milliseconds <= 0) return;
  parsed.readings.push_back(
      {.name = name,
       .value = *milliseconds,
       .unit = "ms",
       .direction = Direction::lower,
       .primary = false,
       .role = name.ends_with(p99_latency) ? ReadingRole::p99 : ReadingRole::latency});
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
  const auto is_average = [](const Reading& reading) {
    return reading.name.ends_with(average_latency);
  };
  if (std::ranges::none_of(parsed.readings, is_average)) {
    log.fail("the rate was fixed, so only latency can show a cost, and the output gives none");
  }
  for (Reading& reading : parsed.readings) reading.primary = is_average(reading);
  parsed.fixed_rate = true;
  add_setting(parsed, setting::rate, rate);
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
