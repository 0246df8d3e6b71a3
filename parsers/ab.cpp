#include <fmt/format.h>

#include "parsers/parsed.h"
#include "parsers/runs.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// ab calls a request failed if its response is not as long as the first one.
std::int64_t ab_length_failures(const Log& log) {
  return to_integer(log.capture(R"(^\(Connect: .*Length: (\d+),)")).value_or(0);
}

void refuse_ab_errors(const Log& log) {
  log.refuse_lines_with({"apr_socket_", "apr_pollset_", "Test aborted"});
  // Error pages are not counted among the failed requests.
  for (const char* counter : {"Non-2xx responses:", "Write errors:"}) {
    if (const auto count = log.count(counter); count > 0) {
      log.fail(fmt::format("the run was broken: {} {}", counter, count));
    }
  }
  const auto failed = log.count("Failed requests:");
  const bool first_was_empty = log.has_line(R"(^Document Length:\s+0 bytes)");
  const bool only_lengths = failed == ab_length_failures(log) && !first_was_empty &&
                            failed <= log.count("Complete requests:");
  if (failed > 0 && !only_lengths) {
    log.fail(fmt::format("the run was broken: Failed requests: {}", failed));
  }
}

void add_other_lengths(Parsed& parsed) {
  const double percent =
      100 * static_cast<double>(parsed.other_lengths) / static_cast<double>(parsed.operations);
  add_error_share(parsed, "responses of another length", percent);
  parsed.warnings.push_back(fmt::format(
      "all {} failed requests are failures of length, as with any dynamic page, so the run counts. "
      "If the page is static, responses were cut short: do not use this run.",
      parsed.other_lengths));
}

// The report has whole milliseconds. The file that -e writes has three decimals, and counts instead
// if it follows. Each table must go on past the 99th percentile, which shows that it was not cut.
void add_ab_percentiles(Parsed& parsed, const Log& log) {
  if (log.has_line(R"(^100,\d)")) {
    add_latency(parsed, median_latency, to_number(log.capture(R"(^50,(\S+)$)")));
    add_latency(parsed, p99_latency, to_number(log.capture(R"(^99,(\S+)$)")));
  } else if (log.has_line(R"(^100%\s)")) {
    add_latency(parsed, median_latency, to_number(log.capture(R"(^50%\s+(\d+)$)")));
    add_latency(parsed, p99_latency, to_number(log.capture(R"(^99%\s+(\d+)$)")));
  }
}

void add_ab_settings(Parsed& parsed, const Log& log) {
  add_setting(parsed, "concurrency", log.find("Concurrency Level:").value_or(""));
  if (const auto target = log.find("Document Path:")) add_request_target(parsed, *target);
  // The length is that of the first response, which says little about a dynamic page.
  if (parsed.other_lengths == 0) {
    add_setting(parsed, "page", log.capture(R"(^Document Length:\s+(\d+ bytes))"));
  }
  // ab prints these lines only where they apply, so an excerpt cannot show that they do not.
  if (log.find("Server Port:")) {
    add_setting(parsed, "scheme", log.find("SSL/TLS Protocol:") ? "https" : "http");
  }
  if (log.find("Complete requests:")) {
    add_setting(parsed, "keep-alive", log.find("Keep-Alive requests:") ? "on" : "off");
    const bool sent_body = log.has_line("^Total (?:body sent|POSTed|PUT):");
    add_setting(parsed, "request-body", sent_body ? "yes" : "no");
  }
}

}  // namespace

Parsed parse_ab(std::string_view output) {
  const Log log(output, "ab");
  refuse_ab_errors(log);
  const std::string_view rate = log.require("Requests per second:");
  log.require_decimals(rate, 2);
  if (log.stops_in_number() && !log.has_line("^Transfer rate:.*received")) {
    log.fail_as_cut(log.lines().back());
  }
  Parsed parsed{.readings = {{"requests", log.positive(rate, "the rate"), "requests/s"}},
                .operations = log.count("Complete requests:"),
                .bytes = log.count("HTML transferred:")};
  add_latency(parsed, average_latency,
              to_number(log.capture(R"(^Time per request:\s+(\S+) \[ms\] \(mean\)$)")));
  require_rate_fits(log, parsed.readings.front().value, parsed.operations,
                    to_number(log.capture(R"(^Time taken for tests:\s+(\S+) seconds)")).value_or(0),
                    0.0005);
  parsed.connections = static_cast<double>(log.count("Concurrency Level:"));
  add_ab_percentiles(parsed, log);
  parsed.other_lengths = log.count("Failed requests:");
  if (parsed.other_lengths > 0) add_other_lengths(parsed);
  add_ab_settings(parsed, log);
  return parsed;
}

std::vector<Parsed> parse_ab_runs(std::string_view output) {
  return parse_each_run(output,
                        {R"(^Benchmarking \S+ .*\(be patient\))", "^Server Software:",
                         "^Document Path:", "^Document Length:", "^Concurrency Level:",
                         "^Complete requests:", "^Failed requests:", "^Requests per second:"},
                        parse_ab);
}

}  // namespace mitsuite
