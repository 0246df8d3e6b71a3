#pragma once

#include <optional>
#include <string_view>

#include "model/reading.h"

// Units as people write them: "ms", "requests per second", "MiB/s", "ns/op", "tps".
namespace mitsuite {

// Lower for a time, or time for a piece of work; higher for work or data in a time. Every word of
// the unit must be a known one, so "ns/day", "timeouts/s" and "%" give Direction::none.
Direction direction_of_unit(std::string_view unit);

// As "requests/s" or "tps", and not "MB/s" or "requests/min".
bool is_count_per_second(std::string_view unit);

// What a value in `from` is multiplied by to give it in `to`. Nothing if the units measure
// different things, or if that is not certain.
std::optional<double> conversion_factor(std::string_view from, std::string_view to);

}  // namespace mitsuite
