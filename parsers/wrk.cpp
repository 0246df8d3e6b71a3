#include <fmt/format.h>

#include <algorithm>

#include "parsers/load_tools.h"
#include "parsers/parsed.h"
#include "parsers/pattern.h"
#include "parsers/runs.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// wrk gives up a connection that it could not make, so the load was lighter than it says.
constexpr double lost_connection_limit_percent = 10;

// "408.64us", "1.52ms", "1.03s"
std::optional<double> wrk_milliseconds(std::string_view text) {
  for (const auto& [suffix, factor] :
       {std::pair("us", 0.001), {"ms", 1.0}, {"s", 1000.0}, {"m", 60e3}, {"h", 3600e3}}) {
    if (!text.ends_with(suffix)) continue;
    const auto value = to_number(before(text, suffix));
    return value ? std::optional(*value * factor) : std::nullopt;
  }
  return std::nullopt;
}

// The profiles' own script prints, under `exact_label`, what wrk rounds.
std::optional<double> wrk_latency(const Log& log, std::string_view exact_label,
                                  std::string_view rounded_line) {
  if (const auto exact = log.find(exact_label)) {
    log.require_decimals(*exact, 6);
    return to_number(*exact);
  }
  return wrk_milliseconds(log.capture(rounded_line));
}

// The percentiles need --latency. wrk2 writes them as "99.000%", its corrected ones first.
void add_wrk_latencies(Parsed& parsed, const Log& log) {
  add_latency(parsed, average_latency,
              wrk_latency(log, "exact mean latency in ms:", R"(^Latency\s+(\d\S*))"));
  add_latency(parsed, median_latency,
              wrk_latency(log, "exact median latency in ms:", R"(^50(?:\.000)?%\s+(\d\S*)$)"));
  add_latency(parsed, p99_latency,
              wrk_latency(log, "exact p99 latency in ms:", R"(^99(?:\.000)?%\s+(\d\S*)$)"));
}

// "812.33", "18.00k"
double wrk_count(std::string_view text) {
  const double factor = text.ends_with('M') ? 1e6 : text.ends_with('k') ? 1e3 : 1;
  return factor * to_number(factor > 1 ? text.substr(0, text.size() - 1) : text).value_or(0);
}

// "2 threads and 64 connections"
std::string_view wrk_connections(const Log& log) {
  return log.capture(R"( threads and (\d+) connections)");
}

// "28224 requests in 1.00s, 6.46MB read"
std::string_view wrk_elapsed(const Log& log) {
  return log.capture(R"(^\d+ requests in ([^,\s]+))");
}

double wrk_seconds(std::string_view text) { return wrk_milliseconds(text).value_or(0) / 1000; }

// wrk reports no error when a server stalls, or never answers. But it samples each thread's rate
// only while answers come, so the samples then promise more than the whole run gave.
void refuse_stall(const Log& log, const Parsed& parsed) {
  const double rate = parsed.readings.front().value;
  const double threads = to_number(log.capture(R"(^(\d+) threads and )")).value_or(0);
  const double thread_rate = wrk_count(log.capture(R"(^Req/Sec\s+(\d\S*))"));
  const double share_with_answers = rate / (threads * thread_rate);

  // A slow server leaves such gaps by nature, but the latencies then account for the connections'
  // time (Little's law). Each connection had one more request under way at the end.
  const double connections = to_number(wrk_connections(log)).value_or(0);
  const auto latency = std::ranges::find(parsed.readings, average_latency, &Reading::name);
  const auto requests = static_cast<double>(parsed.operations);
  const double connection_seconds = connections * wrk_seconds(wrk_elapsed(log));
  const double share_accounted_for =
      latency == parsed.readings.end() || connection_seconds == 0
          ? 1
          : (requests + connections) * latency->value / 1000 / connection_seconds;

  constexpr double least_share = 0.85;
  const bool connections_hung = std::max(share_with_answers, share_accounted_for) < least_share;
  const bool fast_server_stood_still = thread_rate >= 1000 && share_with_answers < 0.5;
  if (!connections_hung && !fast_server_stood_still) return;
  log.fail(
      fmt::format("the server stalled for {:.0f}% of the run", 100 * (1 - share_with_answers)));
}

// "connect 0, read 1, write 0, timeout 0", which wrk prints only if one of them is not zero.
void add_socket_errors(Parsed& parsed, const Log& log) {
  const auto line = log.find("Socket errors:");
  if (!line) return;
  const std::string broken = "the run was broken: Socket errors: " + output_tail(*line);
  double errors = 0;
  for (const auto counter : split(*line, ",")) {
    const auto count = to_integer(after(trim(counter), " ").value_or(""));
    if (!count || *count < 0) log.fail(broken);
    errors += static_cast<double>(*count);
  }
  if (errors == 0) return;
  tolerate_errors(parsed, log, "socket error", errors, broken);
  const double lost = to_number(log.capture(R"(^Socket errors: connect (\d+))")).value_or(0);
  const auto connections = to_number(wrk_connections(log));
  if (connections && 100 * lost > lost_connection_limit_percent * *connections) {
    log.fail(fmt::format("{}; more than {}% of the {} connections were lost", broken,
                         lost_connection_limit_percent, *connections));
  }
}

// After Ctrl-C, wrk reports as usual. Its heading rounds the length to whole minutes or hours.
void refuse_cut_run(const Log& log) {
  const std::string_view planned = log.capture(R"(^Running (\d+[smh]) test @)");
  const std::string_view lasted = wrk_elapsed(log);
  if (planned.empty() || lasted.empty()) return;
  const double rounding = planned.ends_with('h') ? 1800 : planned.ends_with('m') ? 30 : 0;
  if (wrk_seconds(lasted) < 0.95 * (wrk_seconds(planned) - rounding))
    log.fail(fmt::format("the run was cut short: it lasted {} of {}", lasted, planned));
}

// wrk2 always paces its load. It calibrates after ten seconds, and until then it has no samples of
// the rate.
bool is_wrk2(const Log& log) {
  return log.has_line(R"(^Thread calibration:|HdrHistogram|^Req/Sec\s+-?nan)");
}

void add_wrk_settings(Parsed& parsed, const Log& log) {
  add_setting(parsed, "threads", log.capture(R"(^(\d+) threads and )"));
  add_setting(parsed, "connections", wrk_connections(log));
  const std::string_view url = log.capture(R"(^Running \S+ test @ (\S+))");
  if (url.empty()) return;
  add_setting(parsed, "length", log.capture(R"(^Running (\S+) test @)"));
  add_setting(parsed, setting::rate, "unlimited");
  if (contains(url, "://")) add_setting(parsed, "scheme", lower(before(url, "://")));
  add_request_target(parsed, Pattern("^(?:[^/]*//)?[^/?]*([^#]*)").capture(url).value_or(""));
}

}  // namespace

Parsed parse_wrk(std::string_view output) {
  const Log log(output, "wrk");
  if (log.has_line("Slowest:")) log.fail("the output is that of hey or oha");
  // wrk exits 0 on error pages, and prints their count only when it is not zero.
  log.refuse_lines_with({"Non-2xx or 3xx responses:", "unable to connect"});
  const std::string_view rate_text = log.require("Requests/sec:");
  const double rate = log.positive(rate_text, "the rate");
  const auto requests = to_integer(log.capture(R"(^(\d+) requests in )")).value_or(0);
  Parsed parsed{.readings = {{"requests", rate, "requests/s"}},
                .operations = requests,
                .bytes = log.count("exact bytes:")};
  add_wrk_latencies(parsed, log);
  add_socket_errors(parsed, log);
  log.require_decimals(rate_text, 2);
  refuse_cut_run(log);
  // The time has two decimals, of seconds, minutes or hours.
  const std::string_view elapsed = wrk_elapsed(log);
  const double rounding = elapsed.ends_with('h') ? 18 : elapsed.ends_with('m') ? 0.3 : 0.005;
  require_rate_fits(log, rate, requests, wrk_seconds(elapsed), rounding);
  parsed.connections = to_number(wrk_connections(log)).value_or(0);
  refuse_stall(log, parsed);
  add_wrk_settings(parsed, log);
  if (is_wrk2(log)) set_fixed_rate(parsed, log, estimate_target_rate(rate, requests));
  return parsed;
}

std::vector<Parsed> parse_wrk_runs(std::string_view output) {
  return parse_each_run(output,
                        {R"(^Running \S+ test @)", R"(^\d+ threads and )", "^Thread Stats",
                         R"(^\d+ requests in )", "^Requests/sec:"},
                        parse_wrk);
}

}  // namespace mitsuite
