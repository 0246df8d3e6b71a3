#pragma once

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

}  // namespace mitsuite
