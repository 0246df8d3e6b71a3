#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/counters.h"
#include "parsers/log.h"
#include "parsers/parsers.h"

// How parsers fill in a Parsed.
namespace mitsuite {

inline constexpr const char* average_latency = "average latency";
inline constexpr const char* median_latency = "median latency";
inline constexpr const char* p99_latency = "p99 latency";

// Adds a secondary reading in milliseconds, unless the tool rounded it to nothing.
void add_latency(Parsed& parsed, const std::string& name, std::optional<double> milliseconds);

// How many operations took each time, by milliseconds.
using LatencyHistogram = std::map<double, std::int64_t>;
// Adds the median, and the 99th percentile if there are at least 100 operations.
void add_percentiles(Parsed& parsed, const LatencyHistogram& histogram);

// Records what share of the work met an error that did not break the run.
void add_error_share(Parsed& parsed, const std::string& name, double percent);

// Does nothing if `value` is empty.
void add_setting(Parsed& parsed, const std::string& name, std::string_view value);
// The path and the query of "/path?query".
void add_request_target(Parsed& parsed, std::string_view target);

// For a load that was paced: records the rate, and makes the average latency the primary reading.
// Fails if there is none.
void set_fixed_rate(Parsed& parsed, const Log& log, std::string_view rate);
// The one rule for every load tool: its rate is the server's only if its connections were kept
// waiting. Fills in Parsed::waiting, and makes the latency primary where they mostly were not.
void note_waiting(Parsed& parsed);
// What a trial keeps of that.
Counters waiting_counters(const Parsed& parsed);

// Fails if a count and a time of one log do not give its rate. `seconds` may be off by `rounding`.
void require_rate_fits(const Log& log, double rate, std::int64_t count, double seconds,
                       double rounding);

// For a tool that does not print the rate that it was asked for: the roundest number that the
// achieved rate could have come from, as in "about 5000/s".
std::string estimate_target_rate(double achieved, std::int64_t operations);

}  // namespace mitsuite
