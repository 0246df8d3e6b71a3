#include <fmt/core.h>

#include "model/text.h"
#include "parsers/log.h"
#include "parsers/parsers.h"

namespace mitsuite {

Parsed parse_pgbench(std::string_view output) {
  const Log log(output, "pgbench");
  // An aborted run still prints a rate, and says that no transaction failed.
  log.refuse_lines_with({"aborted", "pgbench: error", "pgbench: fatal", "FATAL:", "PANIC:"});
  if (const auto failed = log.count("number of failed transactions:"); failed > 0) {
    log.fail(fmt::format("{} transactions failed", failed));
  }
  const auto processed =
      split(log.find("number of transactions actually processed:").value_or(""), "/");
  if (processed.size() == 2 && processed[0] != processed[1]) {
    log.fail(fmt::format("only {} of {} transactions were processed", processed[0], processed[1]));
  }
  // Up to version 13 a first line includes the time to connect.
  auto rates = log.all("tps = ");
  if (rates.size() == 2 && contains(rates[0], "including") && contains(rates[1], "excluding"))
    rates.erase(rates.begin());
  const std::string_view rate = rates.size() == 1 ? rates.front() : log.require("tps = ");

  Parsed parsed{{{"tps", log.positive(rate, "the rate"), "transactions/s"}},
                to_integer(processed[0]).value_or(0)};
  const auto latency = words(log.find("latency average").value_or(""));
  if (latency.size() > 1) add_latency(parsed.readings, "average latency", to_number(latency[1]));
  return parsed;
}

}  // namespace mitsuite
