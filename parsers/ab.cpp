#include <fmt/core.h>

#include "model/text.h"
#include "parsers/log.h"
#include "parsers/parsers.h"

namespace mitsuite {

Parsed parse_ab(std::string_view output) {
  const Log log(output, "ab");
  log.refuse_lines_with({"apr_socket_", "apr_pollset_", "Test aborted"});
  // Error pages are not counted among the failed requests.
  for (const char* counter : {"Failed requests:", "Non-2xx responses:", "Write errors:"}) {
    if (const auto count = log.count(counter); count > 0) {
      log.fail(fmt::format("the run was broken: {} {}", counter, count));
    }
  }
  Parsed parsed{
      {{"requests", log.positive(log.require("Requests per second:"), "the rate"), "requests/s"}},
      log.count("Complete requests:"),
      log.count("HTML transferred:")};
  for (const auto rest : log.all("Time per request:")) {
    if (rest.ends_with("(mean)"))
      add_latency(parsed.readings, "average latency", to_number(before(rest, "[")));
  }
  return parsed;
}

}  // namespace mitsuite
