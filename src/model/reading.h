#pragma once

#include <cmath>
#include <string>

namespace mitsuite {

// Which way is better. Tests with no direction are shown but never compared.
enum class Direction { none, higher, lower };

// One number that a trial gave.
struct Reading {
  std::string name;  // Empty for a job's main reading; else it is appended to the job's name.
  double value = 0;
  std::string unit;
  Direction direction = Direction::higher;
  bool primary = true;  // Only primary tests enter a summary.
};

// A logarithm that is higher for a better reading.
inline double log_speed(const Reading& reading) {
  return reading.direction == Direction::lower ? -std::log(reading.value) : std::log(reading.value);
}

// The reading that a job with a server gains, in microseconds.
inline constexpr const char* server_cpu_reading = "server CPU per request";

}  // namespace mitsuite
