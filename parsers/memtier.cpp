#include <fmt/format.h>

#include <algorithm>

#include "parsers/load_tools.h"
#include "parsers/parsed.h"
#include "parsers/pattern.h"
#include "parsers/runs.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// With --run-count, the best and the worst run come before the average, and are no sample.
constexpr std::string_view memtier_heading = "^(?:ALL STATS|AGGREGATED AVERAGE RESULTS)";
constexpr std::string_view memtier_start = "[RUN #1] Preparing";

// The last row of the table, by column: "Ops/sec", "Avg.", "p99" and so on.
std::map<std::string_view, double> memtier_totals(const Log& log) {
  const Pattern heading(memtier_heading);
  const auto& all = log.lines();
  const auto table = std::ranges::find_if(all, [&](auto line) { return heading.found_in(line); });
  const auto row = [&](std::string_view label) {
    const auto found =
        std::find_if(table, all.end(), [&](auto line) { return line.starts_with(label); });
    if (found == all.end()) log.fail_for_lack_of("whole table of ALL STATS or of the average");
    return *found;
  };
  auto names = words(row("Type "));
  // Before version 1.4, a lone "Latency" is the average.
  if (std::ranges::count(names, "Avg.") > 0) std::erase(names, "Latency");
  std::ranges::replace(names, std::string_view("Latency"), std::string_view("Avg."));
  const auto values = words(row("Totals"));
  if (values.size() != names.size()) log.fail_as_cut(row("Totals"));
  std::map<std::string_view, double> totals;
  for (std::size_t i = 1; i < names.size(); ++i)
    totals[names[i]] = to_number(values[i]).value_or(0);
  return totals;
}

// The progress line has the whole count once no thread is left. 0 unless every run has that line.
std::int64_t memtier_operations(const Log& log) {
  const Pattern last_progress(R"(^\[RUN #\d+ [^\]]*\]\s+0 threads[^:]*:\s+(\d+) ops,)");
  std::int64_t operations = 0;
  std::int64_t runs = 0;
  for (const auto line : log.lines()) {
    if (const auto count = last_progress.capture(line)) {
      operations += request_count(log, *count);
      ++runs;
    }
  }
  const auto planned = to_integer(log.capture(R"(^AGGREGATED AVERAGE RESULTS \((\d+) runs)"));
  return runs == planned.value_or(1) ? operations : 0;
}

void add_memtier_settings(Parsed& parsed, const Log& log) {
  add_setting(parsed, "threads", log.capture(R"(^(\d+)\s+Threads$)"));
  add_setting(parsed, "clients", log.capture(R"(^(\d+)\s+Connections per thread$)"));
  add_setting(parsed, "requests-per-client", log.capture(R"(^(\d+)\s+Requests per \w+$)"));
  if (const auto seconds = log.capture(R"(^(\d+)\s+Seconds$)"); !seconds.empty())
    add_setting(parsed, "length", fmt::format("{}s", seconds));
}

Parsed parse_memtier(std::string_view output) {
  const Log log(output, "memtier_benchmark");
  // It counts error responses as operations, and a lost connection stays idle or waits to retry.
  log.refuse_lines_with({"handle error response", "error:", "connection dropped", "conn errors",
                         "connect failed", "failed to connect", "failed to reconnect",
                         "Connection timeout", "Restarting thread", "Interrupted by user"});
  auto totals = memtier_totals(log);
  if (log.all(memtier_start).size() > 1) log.fail("the output is cut short: a run has no table");
  const double rate = totals["Ops/sec"];
  if (rate <= 0) log.fail("no request was completed");
  if (totals["MOVED/sec"] > 0 || totals["ASK/sec"] > 0)
    log.fail("the run was broken: the cluster redirected requests with MOVED or ASK");
  Parsed parsed{.readings = {{"requests", rate, "requests/s"}},
                .operations = memtier_operations(log)};
  add_latency(parsed, average_latency, totals["Avg."]);
  add_latency(parsed, median_latency, totals["p50"]);
  add_latency(parsed, p99_latency, totals["p99"]);
  add_memtier_settings(parsed, log);
  // Only --show-config prints it.
  if (const auto limit = log.capture(R"(^rate_limit = ([1-9]\d*)$)"); !limit.empty())
    set_fixed_rate(parsed, log, fmt::format("{}/s for each connection", limit));
  if (!log.has_line(R"(^\[RUN #)")) {
    parsed.warnings.emplace_back(
        "memtier_benchmark reports errors only on stderr, which this output lacks. Save both "
        "streams.");
  }
  return parsed;
}

}  // namespace

std::vector<Parsed> parse_memtier_runs(std::string_view output) {
  constexpr std::string_view threads = R"(^\d+\s+Threads$)";
  // Progress and errors are on stderr, which may have been saved after the tables.
  if (output.find(memtier_start) > output.find(" Threads"))
    return parse_each_run(output, {threads, memtier_heading}, parse_memtier);
  return parse_each_run(
      output, {"^=+ Configuration values:", R"(^\[RUN #1\] Preparing)", threads, memtier_heading},
      parse_memtier);
}

}  // namespace mitsuite
