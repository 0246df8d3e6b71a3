#include <fmt/format.h>

#include <algorithm>

#include "parsers/json_output.h"
#include "parsers/load_tools.h"
#include "parsers/memtier_report.h"
#include "parsers/parsed.h"
#include "parsers/pattern.h"
#include "parsers/runs.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// With --run-count, the best and the worst run come before the average, and are no sample.
constexpr std::string_view memtier_heading = "^(?:ALL STATS|AGGREGATED AVERAGE RESULTS)";
constexpr std::string_view memtier_start = "[RUN #1] Preparing";
constexpr const char* lacks_stderr =
    "memtier_benchmark reports errors and its true rate only on stderr, which this output lacks. "
    "Save what it prints on both streams.";

void read_memtier_table(const Log& log, MemtierReport& report) {
  const Pattern heading(memtier_heading);
  const auto& all = log.lines();
  const auto table = std::ranges::find_if(all, [&](auto line) { return heading.found_in(line); });
  const auto row = [&](std::string_view label) {
    const auto found =
        std::find_if(table, all.end(), [&](auto line) { return line.starts_with(label); });
    if (found == all.end()) log.fail_for_lack_of("whole table of ALL STATS or of the average");
    return found;
  };
  auto names = words(*row("Type "));
  // Before version 1.4, a lone "Latency" is the average.
  if (std::ranges::count(names, "Avg.") > 0) std::erase(names, "Latency");
  std::ranges::replace(names, std::string_view("Latency"), std::string_view("Avg."));
  const auto last = row("Totals");
  const auto values = words(*last);
  if (values.size() != names.size()) log.fail_as_cut(*last);
  for (std::size_t i = 1; i < names.size(); ++i)
    report.totals[std::string(names[i])] = to_number(values[i]).value_or(0);
  for (auto line = row("Type ") + 1; line < last; ++line) {
    if (const auto cells = words(*line); cells.size() > 1)
      report.rates[std::string(cells[0])] = to_number(cells[1]).value_or(0);
  }
}

// The progress line has the whole count once no thread is left. It counts if every run has it.
void read_memtier_progress(const Log& log, MemtierReport& report) {
  const Pattern count(R"(^\[RUN #\d+ [^\]]*\]\s+0 threads[^:]*:\s+(\d+) ops,)");
  const Pattern average(R"(\(avg:\s*(\d+)\) ops/sec)");
  std::int64_t operations = 0;
  double runs = 0;
  double rates = 0;
  bool has_every_rate = true;
  for (const auto line : log.lines()) {
    const auto done = count.capture(line);
    if (!done) continue;
    operations += request_count(log, *done);
    const auto rate = to_number(average.capture(line).value_or(""));
    has_every_rate = has_every_rate && rate;
    rates += rate.value_or(0);
    ++runs;
  }
  report.runs = std::max(
      1.0, to_number(log.capture(R"(^AGGREGATED AVERAGE RESULTS \((\d+) runs)")).value_or(1));
  if (runs != report.runs) return;
  report.operations = operations;
  if (has_every_rate) report.progress_rate = rates / runs;
}

Parsed parse_memtier(std::string_view output) {
  const Log log(output, "memtier_benchmark");
  // It counts error responses as operations, and a lost connection stays idle or waits to retry.
  log.refuse_lines_with({"handle error response", "error:", "connection dropped", "conn errors",
                         "connect failed", "failed to connect", "failed to reconnect",
                         "Connection timeout", "Restarting thread", "Interrupted by user"});
  MemtierReport report;
  read_memtier_table(log, report);
  if (log.all(memtier_start).size() > 1) log.fail("the output is cut short: a run has no table");
  read_memtier_progress(log, report);
  const Pattern plan_line(R"(^\d+\s+(Threads|Seconds|\w+ per \w+)$)");
  for (const auto line : log.lines()) {
    if (const auto value = after(line, " = "))
      report.configuration[std::string(before(line, " = "))] = *value;
    if (const auto name = plan_line.capture(line))
      report.plan[std::string(*name)] = words(line).front();
  }
  Parsed parsed = memtier_run(report, log);
  if (!log.has_line(R"(^\[RUN #)")) parsed.warnings.emplace_back(lacks_stderr);
  return parsed;
}

TextMap memtier_values(const nlohmann::json& document, const char* section) {
  TextMap values;
  if (!document.contains(section)) return values;
  for (const auto& [key, value] : document.at(section).items())
    values[key] = value.is_string() ? value.get<std::string>() : value.dump();
  return values;
}

Parsed read_memtier_json(const nlohmann::json& document, const Log& log) {
  MemtierReport report{.plan = memtier_values(document, "run information"),
                       .configuration = memtier_values(document, "configuration")};
  report.runs = std::max(1.0, to_number(report.configuration["run_count"]).value_or(1));
  const auto& table =
      document.at(report.runs > 1 ? fmt::format("AGGREGATED AVERAGE RESULTS ({} runs)", report.runs)
                                  : "ALL STATS");
  for (const auto& [command, row] : table.items()) {
    if (command != "Totals" && row.contains("Ops/sec")) report.rates[command] = row.at("Ops/sec");
  }
  const auto& totals = table.at("Totals");
  for (const auto& [column, value] : totals.items()) {
    if (value.is_number()) report.totals[column] = value;
  }
  if (report.totals["Connection Errors"] > 0) log.fail("the run was broken: it lost connections");
  if (table.contains("Runtime") &&
      table.at("Runtime").value("Interrupted", nlohmann::json()) == "true")
    log.fail("the run was cut short");
  report.totals["Avg."] = report.totals["Latency"];
  const auto percentiles = totals.value("Percentile Latencies", nlohmann::json::object());
  for (const std::string name : {"p50", "p99"})
    report.totals[name] = percentiles.value(name + ".00", 0.0);
  if (report.runs == 1 && totals.contains("Count"))
    report.operations = request_count(log, totals.at("Count").dump());
  Parsed parsed = memtier_run(report, log);
  parsed.warnings.emplace_back(lacks_stderr);
  return parsed;
}

}  // namespace

std::vector<Parsed> parse_memtier_runs(std::string_view output) {
  if (const Log log(output, "memtier_benchmark");
      !log.has_line(memtier_heading) && contains(output, R"("run information")")) {
    const auto read = [&](const JsonDocuments& documents) {
      std::vector<Parsed> runs;
      for (const auto& document : documents) runs.push_back(read_memtier_json(document, log));
      return runs;
    };
    return read_json_output(output, log, {"run information"}, "--json-out-file", read);
  }
  constexpr std::string_view threads = R"(^\d+\s+Threads$)";
  // Progress and errors are on stderr, which may have been saved after the tables.
  if (output.find(memtier_start) > output.find(" Threads"))
    return parse_each_run(output, {threads, memtier_heading}, parse_memtier);
  return parse_each_run(
      output, {"^=+ Configuration values:", R"(^\[RUN #1\] Preparing)", threads, memtier_heading},
      parse_memtier);
}

}  // namespace mitsuite
