#pragma once

#include <string_view>

namespace mitsuite {

// Where a --metric pattern matched.
struct MetricMatch {
  std::string_view pattern;
  std::string_view output;
  std::string_view whole;  // Within `output`.
  std::string_view group;  // Within `whole`.
  std::string_view unit;   // --unit, if it was given.
};

// The number that the group points at, with its exponent, and converted if another unit of the same
// kind follows it. Throws Failure, naming the text and the fix, if the text around the group may
// belong to the number: "1.2k", "1,234", "12 345", "-5".
double read_whole_number(const MetricMatch& match);

}  // namespace mitsuite
