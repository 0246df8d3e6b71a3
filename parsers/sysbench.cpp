#include <fmt/format.h>

#include <cmath>

#include "parsers/parsed.h"
#include "parsers/pattern.h"
#include "parsers/runs.h"
#include "parsers/sysbench_system.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// The rate in "1604   (1600.12 per sec.)".
std::string_view sysbench_rate(const Log& log, std::string_view counter) {
  if (!contains(counter, "per sec")) log.fail_as_cut(counter);
  return after(counter, "(").value_or("");
}

void add_sysbench_rates(Parsed& parsed, const Log& log) {
  // Before 1.0, a workload without BEGIN counts no transactions; its queries are then the main
  // reading.
  if (parsed.operations > 0) {
    const auto rate = sysbench_rate(log, log.require("transactions:"));
    parsed.readings.push_back({"tps", log.positive(rate, "the rate"), "transactions/s"});
  }
  const auto queries =
      log.find("queries:") ? log.find("queries:") : log.find("read/write requests:");
  if (queries) {
    const double rate = log.positive(sysbench_rate(log, *queries), "the query rate");
    parsed.readings.push_back(
        {.name = "qps", .value = rate, .unit = "queries/s", .primary = parsed.readings.empty()});
  }
  if (parsed.readings.empty()) log.fail("no transaction was made");
}

// The lines of --histogram, as in "0.102 |*****    12".
LatencyHistogram sysbench_histogram(const Log& log) {
  const Pattern bar(R"(^\d+\.\d{3} \|\**\s+(\d{1,12})$)");
  LatencyHistogram histogram;
  for (const auto line : log.lines()) {
    const auto count = to_integer(bar.capture(line).value_or(""));
    if (count) histogram[to_number(before(line, " ")).value_or(0)] += *count;
  }
  return histogram;
}

// "95th percentile: 0.09" or "approx.  95 percentile: 0.43ms"
void add_sysbench_percentile(Parsed& parsed, const Log& log) {
  for (const auto line : log.lines()) {
    const auto lead = words(before(line, "percentile:"));
    const auto value = after(line, "percentile:");
    if (!value || lead.empty()) continue;
    // An excerpt may give one decimal. Without a line feed, parse_sysbench has asked for both.
    log.require_decimals(*value, 1);
    const std::string name = fmt::format("p{} latency", before(lead.back(), "th"));
    std::erase_if(parsed.readings, [&](const Reading& reading) { return reading.name == name; });
    add_latency(parsed, name, to_number(before(*value, "ms")));
  }
}

// The average has only two decimals, so the sum of all latencies is used where it is printed.
std::optional<double> sysbench_average_latency(const Log& log) {
  const auto events = static_cast<double>(log.count("total number of events:"));
  const auto sum = log.find("sum:");
  if (sum && events > 0) {
    log.require_decimals(*sum, 2);
    return log.positive(*sum, "the sum of latencies") / events;
  }
  const auto average = log.find("avg:");
  if (!average) return std::nullopt;
  log.require_decimals(*average, 2);
  return to_number(before(*average, "ms"));
}

// Deadlocks are part of contended OLTP and sysbench starts such a transaction over. Many of them
// change the work.
void add_sysbench_errors(Parsed& parsed, const Log& log) {
  if (const auto reconnects = log.count("reconnects:"); reconnects > 0) {
    log.fail(fmt::format("the connection was lost {} times", reconnects));
  }
  const auto errors = std::max(log.count("ignored errors:"), log.count("deadlocks:"));
  if (errors == 0) return;
  if (errors > parsed.operations / 100) {
    log.fail(
        fmt::format("{} errors in {} transactions is more than 1%", errors, parsed.operations));
  }
  parsed.readings.push_back({.name = "ignored errors",
                             .value = static_cast<double>(errors),
                             .unit = "errors",
                             .direction = Direction::none,
                             .primary = false});
}

// sysbench does not name its script, but the queries in a transaction tell most scripts apart.
// Writes would not, since one that changes no row is counted as "other".
void add_query_mix(Parsed& parsed, const Log& log) {
  if (parsed.operations == 0) return;
  for (const auto& [name, label] : TextMap{{"reads", "read:"}, {"queries", "total:"}}) {
    if (!log.find(label)) continue;
    const double each =
        static_cast<double>(log.count(label)) / static_cast<double>(parsed.operations);
    // Retries add a little. A script that chooses its queries at random has no fixed number.
    if (std::abs(each - std::round(each)) > 0.25) continue;
    add_setting(parsed, name + "-per-transaction", fmt::format("{:.0f}", each));
  }
}

void add_sysbench_settings(Parsed& parsed, const Log& log) {
  add_query_mix(parsed, log);
  add_setting(parsed, "distribution", log.capture(R"(^Using (\w+) distribution)"));
  if (const auto threads = log.find("Number of threads:")) {
    add_setting(parsed, "threads", *threads);
    add_setting(parsed, setting::rate, "unlimited");
  }
  if (const auto rate = log.find("Target transaction rate:")) {
    add_latency(parsed, average_latency, sysbench_average_latency(log));
    set_fixed_rate(parsed, log, replace_all(std::string(*rate), "/sec", "/s"));
  }
}

void refuse_broken_sysbench(const Log& log, std::string_view summary_label) {
  log.refuse_lines_with({"FATAL:", "PANIC:", "unfinished transactions"});
  log.require(summary_label);
  // Latencies and the closing line end in a number with two decimals.
  const Pattern whole_line(R"(^(?:min:|avg:|max:|sum:|.*percentile:|.*stddev\):.*/)\s*\d+\.\d\d$)");
  if (log.stops_in_number() && !whole_line.found_in(log.lines().back())) {
    log.fail_as_cut(log.lines().back());
  }
}

Parsed parse_any_sysbench_test(std::string_view output) {
  const Log log(output, "sysbench");
  // Without its head, a database test could pass for any other.
  const bool is_system_test = log.has_line("^(?:Threads started!|CPU speed:)") &&
                              log.has_line("^total number of events:") &&
                              !log.has_line("^(?:SQL statistics|OLTP test|transactions):?");
  if (!is_system_test) {
    Parsed parsed = parse_sysbench(output);
    if (!parsed.fixed_rate) add_latency(parsed, average_latency, sysbench_average_latency(log));
    parsed.connections = static_cast<double>(log.count("Number of threads:"));
    return parsed;
  }
  refuse_broken_sysbench(log, "total number of events:");
  Parsed parsed = read_sysbench_system_test(log);
  add_percentiles(parsed, sysbench_histogram(log));
  add_sysbench_percentile(parsed, log);
  add_sysbench_settings(parsed, log);
  return parsed;
}

}  // namespace

Parsed parse_sysbench(std::string_view output) {
  const Log log(output, "sysbench");
  refuse_broken_sysbench(log, "transactions:");
  Parsed parsed{.operations = log.count("transactions:")};
  add_sysbench_rates(parsed, log);
  add_sysbench_errors(parsed, log);
  add_percentiles(parsed, sysbench_histogram(log));
  add_sysbench_percentile(parsed, log);
  add_sysbench_settings(parsed, log);
  return parsed;
}

std::vector<Parsed> parse_sysbench_runs(std::string_view output) {
  // The banner is no landmark, since `prepare` and `cleanup` print it too.
  return parse_each_run(output,
                        {"^Running the test with following options:", "^Number of threads:",
                         "^(?:SQL|OLTP test) statistics:", "^queries performed:", "^transactions:",
                         "^total number of events:"},
                        parse_any_sysbench_test);
}

}  // namespace mitsuite
