#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "parsers/log.h"
#include "parsers/parsers.h"

// What the parsers of load generators share.
namespace mitsuite {

// Without the escape sequences that colour text and move the cursor.
std::string without_terminal_codes(std::string_view output);

// "80ns", "1.5ms", "1m2.5s", as Go prints them.
std::optional<double> go_milliseconds(std::string_view text);

// Fails unless `text` is a count, and one small enough to be summed.
std::int64_t request_count(const Log& log, std::string_view text);

// Records errors that are few against parsed.operations, and otherwise fails with `broken`.
void tolerate_errors(Parsed& parsed, const Log& log, const std::string& noun, double errors,
                     const std::string& broken);

// What became of the requests of one run.
struct RequestTally {
  std::map<std::int64_t, std::int64_t> responses;  // By HTTP status.
  std::int64_t errors = 0;                         // Requests that got no response.
  std::vector<std::string> causes;                 // Of those errors, in the tool's words.

  std::int64_t answered() const;
};

// In milliseconds.
struct LoadLatencies {
  std::optional<double> average, median, p95, p99;
};

// A run with the rate of answered requests. `rate` is the tool's own, over `rated` requests, which
// may include unanswered ones. Fails on any error page or timeout, and on many other errors.
Parsed tallied_run(const Log& log, const RequestTally& tally, double rate, std::int64_t rated,
                   const LoadLatencies& latencies);

}  // namespace mitsuite
