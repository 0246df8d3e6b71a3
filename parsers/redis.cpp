#include <fmt/core.h>

#include <set>

#include "model/text.h"
#include "parsers/log.h"
#include "parsers/parsers.h"

namespace mitsuite {
namespace {

struct RedisReadings {
  const Log& log;
  std::vector<Reading> rates;
  std::vector<Reading> latencies;
  std::set<std::string, std::less<>> seen;

  void add(std::string_view test, std::string_view rate) {
    if (test.empty()) log.fail("a rate stands without the name of its test");
    if (!seen.emplace(test).second) {
      log.fail(fmt::format("the output holds {} twice; give each run as a file of its own", test));
    }
    rates.push_back(
        {std::string(test), log.positive(rate, fmt::format("the rate of {}", test)), "requests/s"});
  }

  // "SET","25146.69","1.278",... of which versions before 6.2 print two fields.
  void add_csv_row(std::string_view line) {
    const auto fields = split(line.substr(1, line.size() - 2), "\",\"");
    if (!line.ends_with('"') || (fields.size() != 2 && fields.size() != 8))
      log.fail("a row is cut: " + output_tail(line));
    if (fields[0] == "test") return;
    add(fields[0], fields[1]);
    if (fields.size() > 2)
      add_latency(latencies, rates.back().name + " average latency", to_number(fields[2]));
  }
};

}  // namespace

Parsed parse_redis(std::string_view output) {
  const Log log(output, "redis-benchmark");
  log.refuse_lines_with(
      {"Error:", "Error from server", "Could not connect", "NOAUTH", "All clients disconnected"});
  RedisReadings found{log};
  std::string_view section;
  bool latency_follows = false;
  for (const auto line : log.lines()) {
    if (line.starts_with('"')) {
      found.add_csv_row(line);
    } else if (line.starts_with("====== ")) {
      section = trim(before(line.substr(7), "======"));
    } else if (const auto summary = after(line, "throughput summary:")) {
      found.add(section, *summary);
    } else if (contains(line, " requests per second")) {
      const std::string_view head = before(line, " requests per second");
      const auto colon = head.rfind(": ");  // Only -q names the test here.
      found.add(colon == std::string_view::npos ? section : head.substr(0, colon),
                head.substr(head.rfind(' ') + 1));
    } else if (latency_follows) {
      add_latency(found.latencies, std::string(section) + " average latency",
                  to_number(words(line).front()));
    }
    latency_follows = line.starts_with("avg") && contains(line, "p50");
  }
  if (found.rates.empty()) log.fail_for_lack_of("rate");
  found.rates.insert(found.rates.end(), found.latencies.begin(), found.latencies.end());
  return {found.rates};
}

}  // namespace mitsuite
