#include <fmt/core.h>

#include "model/text.h"
#include "parsers/log.h"
#include "parsers/parsers.h"

namespace mitsuite {
namespace {

// The rate in "1604   (1600.12 per sec.)".
std::string_view sysbench_rate(const Log& log, std::string_view counter) {
  if (!contains(counter, "per sec")) log.fail("a line is cut: " + output_tail(counter));
  return after(counter, "(").value_or("");
}

}  // namespace

Parsed parse_sysbench(std::string_view output) {
  const Log log(output, "sysbench");
  log.refuse_lines_with({"FATAL:", "PANIC:", "unfinished transactions"});
  const std::string_view transactions = log.require("transactions:");
  Parsed parsed{{}, log.count("transactions:")};
  // Before 1.0, a workload without BEGIN counts no transactions; its queries are then the main
  // reading.
  if (parsed.operations > 0) {
    parsed.readings.push_back(
        {"tps", log.positive(sysbench_rate(log, transactions), "the rate"), "transactions/s"});
  }
  const auto queries =
      log.find("queries:") ? log.find("queries:") : log.find("read/write requests:");
  if (queries) {
    parsed.readings.push_back({"qps", log.positive(sysbench_rate(log, *queries), "the query rate"),
                               "queries/s", Direction::higher, parsed.readings.empty()});
  }
  if (parsed.readings.empty()) log.fail("no transaction was made");

  if (const auto reconnects = log.count("reconnects:"); reconnects > 0) {
    log.fail(fmt::format("the connection was lost {} times", reconnects));
  }
  // Deadlocks are part of contended OLTP and sysbench starts such a transaction over. Many of them
  // change the work.
  if (const auto errors = std::max(log.count("ignored errors:"), log.count("deadlocks:"));
      errors > 0) {
    if (errors > parsed.operations / 100) {
      log.fail(
          fmt::format("{} errors in {} transactions is more than 1%", errors, parsed.operations));
    }
    parsed.readings.push_back(
        {"ignored errors", static_cast<double>(errors), "errors", Direction::none, false});
  }
  // "95th percentile: 0.09" or "approx.  95 percentile: 0.43ms"
  for (const auto line : log.lines()) {
    const auto lead = words(before(line, "percentile:"));
    const auto value = after(line, "percentile:");
    if (!value || lead.empty()) continue;
    add_latency(parsed.readings, fmt::format("p{} latency", before(lead.back(), "th")),
                to_number(before(*value, "ms")));
  }
  return parsed;
}

}  // namespace mitsuite
