#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <string>

namespace mitsuite {

// Which way is better. Tests with no direction are shown but never compared.
enum class Direction { none, higher, lower };

// What a figure says about its job.
enum class ReadingRole {
  score,       // How fast it is: a rate, or the time for a fixed piece of work.
  latency,     // A response time, other than the two below.
  p99,         // The response time that 99 in 100 requests stay below.
  server_cpu,  // Its server's processor time for each request.
  other,
  average_latency,  // The mean response time.
};
constexpr auto enum_names(ReadingRole /*unused*/) {
  return std::array{"score", "latency", "p99", "server CPU", "other", "average latency"};
}

// One number that a trial gave.
struct Reading {
  std::string name;  // Empty for a job's main reading; else it is appended to the job's name.
  double value = 0;
  std::string unit;
  Direction direction = Direction::higher;
  bool primary = true;              // Only primary tests enter a summary.
  std::optional<ReadingRole> role;  // If its maker does not say, guess_role() does.
};

// A logarithm that is higher for a better reading.
inline double log_speed(const Reading& reading) {
  return reading.direction == Direction::lower ? -std::log(reading.value) : std::log(reading.value);
}

// The reading that a job with a server gains, in microseconds.
inline constexpr const char* server_cpu_reading = "server CPU per request";

}  // namespace mitsuite
