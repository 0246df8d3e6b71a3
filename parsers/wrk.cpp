#include <fmt/core.h>

#include "model/text.h"
#include "parsers/log.h"
#include "parsers/parsers.h"

namespace mitsuite {
namespace {

// "408.64us", "1.52ms", "1.03s"
std::optional<double> wrk_milliseconds(std::string_view text) {
  for (const auto& [suffix, factor] :
       {std::pair("us", 0.001), {"ms", 1.0}, {"s", 1000.0}, {"m", 60000.0}}) {
    if (!text.ends_with(suffix)) continue;
    const auto value = to_number(before(text, suffix));
    return value ? std::optional(*value * factor) : std::nullopt;
  }
  return std::nullopt;
}

// wrk reports no error when a server stalls. But it samples each thread's rate only while answers
// come, so the samples then promise far more than the whole run gave. Slow servers leave such gaps
// by nature.
void refuse_stall(const Log& log, double rate) {
  double threads = 0;
  for (const auto line : log.lines()) {
    if (contains(line, " threads and ")) threads = to_number(before(line, " ")).value_or(0);
  }
  const auto sampled = words(log.find("Req/Sec").value_or(""));
  if (sampled.empty() || !sampled.front().ends_with('k')) return;
  const double promised = threads * 1000 * to_number(before(sampled.front(), "k")).value_or(0);
  if (rate < promised / 2)
    log.fail(fmt::format("the server stalled for {:.0f}% of the run", 100 * (1 - rate / promised)));
}

}  // namespace

Parsed parse_wrk(std::string_view output) {
  const Log log(output, "wrk");
  // wrk exits 0 on these, and prints them only when they are not zero.
  log.refuse_lines_with({"Non-2xx or 3xx responses:", "Socket errors:", "unable to connect"});
  Parsed parsed{
      {{"requests", log.positive(log.require("Requests/sec:"), "the rate"), "requests/s"}}};
  refuse_stall(log, parsed.readings.front().value);
  std::optional<double> latency;
  for (const auto rest : log.all("Latency")) {
    if (!latency && !rest.empty()) latency = wrk_milliseconds(words(rest).front());
  }
  // The profiles' own script adds what wrk prints rounded.
  parsed.operations = log.count("exact requests:");
  parsed.bytes = log.count("exact bytes:");
  if (const auto exact = log.find("exact mean latency in ms:")) latency = to_number(*exact);
  add_latency(parsed.readings, "average latency", latency);
  return parsed;
}

}  // namespace mitsuite
