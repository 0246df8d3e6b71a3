#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

#include "model/plan.h"
#include "model/result.h"

// The stored JSON form of the model. Field names here are the format: they may be added to, never
// changed.
namespace mitsuite {

using Json = nlohmann::json;

inline constexpr int format_version = 1;
inline constexpr int nesting_limit = 64;  // For JSON and XML.

// Throws InputError past the nesting limit; gives a discarded value for bad syntax.
Json parse_json(std::string_view text);
// Invalid UTF-8 is replaced, and "<" is escaped because Phoronix's reader strips what looks like a
// tag.
std::string dump_json(const Json& value);
// Throws NewerFormat if `holder` was written by a later release.
void require_known_format(const Json& holder);

// For State, Visit, Trial, Sample, Test (without its samples and heading), Plan, PreparedData, and
// the requests, orders and events of a visit.
template <typename Value>
Json encode(const Value& value);
// Throws InputError if a field has the wrong type.
template <typename Value>
Value decode(const Json& json);

}  // namespace mitsuite
