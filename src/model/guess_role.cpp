#include "model/guess_role.h"

#include <re2/re2.h>

#include "text/units.h"

namespace mitsuite {

ReadingRole guess_role(const Reading& reading) {
  // Only the usual percentiles, since P256 is a curve and p10 a processor.
  static const RE2 latency_name(R"((?i)latenc|response time|percentile|\bp(50|75|9[0589]9*)\b)");
  static const RE2 p99_name(R"((?i)\bp99($|[^.\w]))");
  if (reading.direction == Direction::lower) {
    if (reading.unit == "us" && reading.name.ends_with(server_cpu_reading))
      return ReadingRole::server_cpu;
    if (RE2::PartialMatch(reading.name, p99_name)) return ReadingRole::p99;
    if (reading.name.ends_with("average latency")) return ReadingRole::average_latency;
    const bool is_secondary_time = !reading.primary && conversion_factor(reading.unit, "s");
    if (is_secondary_time || RE2::PartialMatch(reading.name, latency_name))
      return ReadingRole::latency;
  }
  return reading.primary || reading.name.empty() ? ReadingRole::score : ReadingRole::other;
}

}  // namespace mitsuite
