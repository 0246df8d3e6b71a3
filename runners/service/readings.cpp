#include "runners/service/readings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "host/secrets.h"
#include "model/guess_role.h"
#include "parsers/metric.h"
#include "parsers/runs.h"
#include "runners/service/shell.h"
#include "runners/support.h"
#include "text/text.h"
#include "text/units.h"

namespace mitsuite {
namespace {

// Reads the output as it is. A reason quotes the output and may cut it, so it is worded again from
// the masked output.
template <typename Read>
auto read_without_leaks(const Job& job, const Output& output, const Read& read) {
  try {
    return read(output);
  } catch (const Failure&) {
    read(with_secrets_masked(output, job));
    throw Failure("the value of an --env variable appears where a number is expected");
  }
}

double metric_in(const Metric& metric, const Output& output) {
  const std::string what =
      metric.name.empty() ? "--metric" : fmt::format("the metric '{}'", metric.name);
  auto value = find_metric(metric.pattern, output.out, metric.unit);
  if (!value) value = find_metric(metric.pattern, output.err, metric.unit);
  if (!value) {
    throw Failure(fmt::format("{} matches nothing in the output, which ends: {}", what,
                              output_tail(output.text())));
  }
  if (*value <= 0) {
    throw Failure(fmt::format("{} is {}, which is not a finite number above zero", what, *value));
  }
  return *value;
}

std::vector<Reading> parser_readings(const Job& job, Parsed parsed) {
  for (auto& reading : parsed.readings) reading.name = mask_secrets(reading.name, secrets_of(job));
  // Several tests of equal rank, such as Redis's SET and GET, each keep their name.
  const bool has_several_tests = std::ranges::count(parsed.readings, true, &Reading::primary) > 1;
  return has_several_tests ? parsed.readings : job_readings(parsed);
}

// A throughput that is held can show no cost, so the first latency takes its place.
void rank_for_fixed_rate(std::vector<Reading>& readings) {
  for (auto& reading : readings) {
    if (is_count_per_second(reading.unit)) reading.primary = false;
  }
  const auto latency = std::ranges::find(readings, Direction::lower, &Reading::direction);
  if (latency != readings.end() && std::ranges::none_of(readings, &Reading::primary))
    latency->primary = true;
}

}  // namespace

Parsed parse_load(const Job& job, const Service& service, const Output& output) {
  return read_without_leaks(job, output, [&](const Output& text) {
    return only_run(parsers().at(service.parser)(text.text()), service.parser);
  });
}

std::vector<Reading> service_readings(const Job& job, const Service& service, const Output& output,
                                      const std::optional<Parsed>& parsed) {
  if (service.is_timed()) {
    return {{.value = output.seconds, .unit = "s", .direction = Direction::lower}};
  }
  std::vector<Reading> readings;
  if (parsed) readings = parser_readings(job, *parsed);
  for (const auto& metric : service.metrics) {
    Reading reading{.name = metric.name,
                    .value = read_without_leaks(
                        job, output, [&](const Output& text) { return metric_in(metric, text); }),
                    .unit = metric.unit,
                    .direction = metric.direction,
                    .primary = metric.primary};
    reading.role = guess_role(reading);
    if (readings.empty()) reading.name.clear();
    // It takes the place of a parser's reading of the same name.
    std::erase_if(readings, [&](const Reading& other) { return other.name == reading.name; });
    readings.push_back(reading);
  }
  if (service.rate > 0) rank_for_fixed_rate(readings);
  return readings;
}

std::optional<double> stated_requests(const Job& job, const Service& service, const Output& output,
                                      const Reading& main) {
  if (service.request_count > 0) return service.request_count;
  if (!service.request_pattern.empty()) {
    const Metric count{.name = "requests", .pattern = service.request_pattern};
    return read_without_leaks(job, output,
                              [&](const Output& text) { return metric_in(count, text); });
  }
  if (service.rate == 0 || !service.lasts_duration || !service.parser.empty()) return std::nullopt;
  const double rate = is_count_per_second(main.unit) ? main.value : service.rate;
  return std::round(rate * static_cast<double>(job.number("seconds")));
}

}  // namespace mitsuite
