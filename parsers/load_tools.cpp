#include "parsers/load_tools.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "parsers/parsed.h"
#include "parsers/pattern.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// A redirect is other work than a page. Rare statuses, and the usual 200 alone, are no setting.
void add_statuses(Parsed& parsed, const RequestTally& tally) {
  std::vector<std::string> statuses;
  for (const auto& [status, count] : tally.responses) {
    if (10 * count >= tally.answered()) statuses.push_back(std::to_string(status));
  }
  if (join(statuses) != "200") add_setting(parsed, "statuses", join(statuses));
}

}  // namespace

std::string without_terminal_codes(std::string_view output) {
  static const RE2 code(R"(\x1b\[[0-9;?]*[A-Za-z])", RE2::Latin1);
  std::string text(output);
  RE2::GlobalReplace(&text, code, "");
  return text;
}

std::optional<double> go_milliseconds(std::string_view text) {
  static const std::map<std::string_view, double> units = {
      {"ns", 1e-6}, {"µs", 1e-3}, {"us", 1e-3}, {"ms", 1}, {"s", 1e3}, {"m", 60e3}, {"h", 3600e3}};
  constexpr std::string_view digits = "0123456789.";
  double sum = 0;
  do {
    const std::string_view number = text.substr(0, text.find_first_not_of(digits));
    text.remove_prefix(number.size());
    const std::string_view unit = text.substr(0, text.find_first_of(digits));
    text.remove_prefix(unit.size());
    const auto value = to_number(number);
    if (!value || *value > 1e15 || !units.contains(unit)) return std::nullopt;
    sum += *value * units.at(unit);
  } while (!text.empty());
  return sum;
}

std::int64_t request_count(const Log& log, std::string_view text) {
  constexpr std::int64_t largest = 100'000'000'000;
  const auto count = to_integer(text);
  if (!count || *count < 0 || *count > largest)
    log.fail(fmt::format("'{}' is not a count of requests", shorten(valid_text(text), 40)));
  return *count;
}

void tolerate_errors(Parsed& parsed, const Log& log, const std::string& noun, double errors,
                     const std::string& broken) {
  // A server that closes a connection now and then causes a few errors in any long run.
  constexpr double limit_percent = 0.1;
  if (errors == 0) return;
  const auto requests = static_cast<double>(parsed.operations);
  if (errors >= requests) log.fail(broken);
  const double percent = 100 * errors / requests;
  if (percent >= limit_percent) {
    log.fail(fmt::format("{}; that is {}% of the requests, and the limit is {}%", broken,
                         plain_number(percent, 3), limit_percent));
  }
  add_error_share(parsed, noun + "s", percent);
  parsed.warnings.push_back(
      fmt::format("{} in {} requests is {}%. That is below {}%, so the run counts.",
                  counted(static_cast<std::size_t>(errors), noun), parsed.operations,
                  plain_number(percent, 2), limit_percent));
}

std::int64_t RequestTally::answered() const {
  std::int64_t sum = 0;
  for (const auto& [status, count] : responses) sum += count;
  return sum;
}

Parsed tallied_run(const Log& log, const RequestTally& tally, double rate, std::int64_t rated,
                   const LoadLatencies& latencies) {
  for (const auto& [status, count] : tally.responses) {
    if (status >= 400 && count > 0) {
      log.fail(fmt::format("the run was broken: {} had the status {}",
                           counted(static_cast<std::size_t>(count), "response"), status));
    }
  }
  // Unlike wrk, these tools wait a timeout out, which stretches the run or the average latency.
  const Pattern timeout("(?i)timeout|timed out|deadline exceeded");
  for (const std::string& cause : tally.causes) {
    if (timeout.found_in(cause))
      log.fail("the run was broken: a request timed out: " + output_tail(cause));
  }
  Parsed parsed{.readings = {{"requests", 0, "requests/s"}}, .operations = tally.answered()};
  add_latency(parsed, average_latency, latencies.average);
  add_latency(parsed, median_latency, latencies.median);
  add_latency(parsed, "p95 latency", latencies.p95);
  add_latency(parsed, p99_latency, latencies.p99);
  tolerate_errors(parsed, log, "socket error", static_cast<double>(tally.errors),
                  fmt::format("the run was broken: {} got no response{}",
                              counted(static_cast<std::size_t>(tally.errors), "request"),
                              tally.causes.empty() ? "" : ": " + output_tail(tally.causes[0])));
  if (parsed.operations == 0 || rated < parsed.operations || rate <= 0)
    log.fail("no request was completed");
  add_statuses(parsed, tally);
  parsed.readings.front().value =
      rate * (static_cast<double>(parsed.operations) / static_cast<double>(rated));
  return parsed;
}

}  // namespace mitsuite
