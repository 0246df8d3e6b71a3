#include "parsers/memtier_report.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "parsers/parsed.h"
#include "parsers/pattern.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Those that decide the work. Others name the server, a file or a password.
constexpr std::array memtier_work_keys = {
    "protocol",           "tls",           "ratio",           "pipeline",       "data_size",
    "data_offset",        "random_data",   "data_size_range", "data_size_list", "data_size_pattern",
    "expiry_range",       "data_verify",   "generate_keys",   "key_prefix",     "key_minimum",
    "key_maximum",        "key_pattern",   "key_stddev",      "key_median",     "key_zipf_exp",
    "reconnect_interval", "multi_key_get", "no-expiry",       "wait-ratio",     "clients_start",
    "clients_step",       "step_duration"};

double number_in(const TextMap& values, const std::string& key) {
  return values.contains(key) ? to_number(values.at(key)).value_or(0) : 0;
}

std::string estimated_share(double part, double whole) {
  return fmt::format("{}{:.0f}%", setting::estimated, 100 * part / whole);
}

void add_memtier_settings(Parsed& parsed, MemtierReport& report) {
  TextMap& plan = report.plan;
  add_setting(parsed, "threads", plan["Threads"]);
  add_setting(parsed, "clients", plan["Connections per thread"]);
  add_setting(parsed, "requests-per-client",
              plan["Requests per client"] + plan["Requests per thread"]);
  if (!plan["Seconds"].empty()) add_setting(parsed, "length", plan["Seconds"] + "s");
  // An option that is not in use is the same as one that an older version lacks.
  const Pattern unused(R"(^(?:[0.:-]*|no|false|\(null\))$)");
  for (const char* key : memtier_work_keys) {
    if (!unused.found_in(report.configuration[key]))
      add_setting(parsed, key, report.configuration[key]);
  }
  std::vector<std::string> commands;
  for (const auto& [command, rate] : report.rates) {
    if (rate > 0) commands.push_back(command);
  }
  add_setting(parsed, "commands", join(commands));
  if (const double gets = report.rates["Gets"]; gets > 0)
    add_setting(parsed, "gets", estimated_share(gets, report.totals["Ops/sec"]));
  // A miss is cheaper than a hit.
  const double hits = report.totals["Hits/sec"];
  if (const double lookups = hits + report.totals["Misses/sec"]; lookups > 0)
    add_setting(parsed, "hits", estimated_share(hits, lookups));
}

// The table divides by a time that is averaged over the threads' seconds and microseconds apart,
// and so is often up to a second off. The progress line and a fixed length do not have that fault.
double memtier_rate(const MemtierReport& report, const Log& log,
                    std::vector<std::string>& warnings) {
  constexpr double tolerance = 0.01;
  constexpr double most_seconds_off = 1.5;
  const double stated = report.totals.at("Ops/sec");
  const double count = static_cast<double>(report.operations) / report.runs;
  const double length = number_in(report.plan, "Seconds");
  const double other = report.progress_rate > 0 ? report.progress_rate
                       : length > 0             ? count / length
                                                : 0;
  if (other <= 0 || std::abs(other - stated) <= std::max(1.0, tolerance * stated)) return stated;
  const std::string both =
      fmt::format("its totals give {:.0f} requests a second, and its {} {:.0f}", stated,
                  report.progress_rate > 0 ? "progress line" : "count and length", other);
  if (std::abs(count / stated - count / other) > most_seconds_off)
    log.fail("its figures contradict each other: " + both);
  warnings.push_back(
      both +
      ". The totals are known to get the time wrong by up to a second, so the other rate counts.");
  return other;
}

}  // namespace

Parsed memtier_run(MemtierReport report, const Log& log) {
  MemtierReport::Row& totals = report.totals;
  if (totals["Ops/sec"] <= 0) log.fail("no request was completed");
  if (totals["MOVED/sec"] > 0 || totals["ASK/sec"] > 0)
    log.fail("the run was broken: the cluster redirected requests with MOVED or ASK");

  Parsed parsed{.operations = report.operations};
  const double rate = memtier_rate(report, log, parsed.warnings);
  parsed.readings = {{"requests", rate, "requests/s"}};
  add_latency(parsed, average_latency, totals["Avg."]);
  add_latency(parsed, median_latency, totals["p50"]);
  add_latency(parsed, p99_latency, totals["p99"]);

  const double pipeline = number_in(report.configuration, "pipeline");
  parsed.connections = number_in(report.plan, "Threads") *
                       number_in(report.plan, "Connections per thread") * std::max(1.0, pipeline);
  constexpr double rounding = 1.05;
  if (const double under_way = rate * totals["Avg."] / 1000;
      pipeline > 0 && parsed.connections > 0 && under_way > rounding * parsed.connections) {
    log.fail(fmt::format(
        "its figures contradict each other: its rate and latency need {:.0f} requests under way, "
        "and it had room for {:.0f}",
        under_way, parsed.connections));
  }
  add_memtier_settings(parsed, report);
  if (const double limit = number_in(report.configuration, "rate_limit"); limit > 0)
    set_fixed_rate(parsed, log, fmt::format("{}/s for each connection", limit));
  return parsed;
}

}  // namespace mitsuite
