#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

#include "model/plan.h"
#include "model/result.h"

// The stored JSON form of the model.
namespace mitsuite {

using Json = nlohmann::json;

inline constexpr int format_version = 1;
inline constexpr int nesting_limit = 64;

struct StoredSample {
  std::string visit_id;
  Sample sample;
};

// What we keep in one Entry element of a result's XML.
struct StoredEntry {
  Test test;               // Without its samples and its heading.
  std::string identifier;  // Of the heading, which Phoronix blanks for a profile that it lacks.
  std::vector<StoredSample> samples;
};

// What we keep in one System element.
struct StoredSystem {
  std::optional<std::int64_t> format;
  std::string identifier;  // As we wrote it, since another program may rename the system.
  std::string baseline;
  std::vector<Omission> omissions;
  std::vector<Visit> visits;
};

// All the JSON of such an element.
template <typename Stored>
struct ElementJson {
  std::optional<Stored> mitsuite;
  std::vector<std::string> other_keys;
};

[[noreturn]] void refuse_deep_json();
// Throws InputError past the nesting limit; gives a discarded value for bad syntax.
Json parse_json(std::string_view text);
// Invalid UTF-8 is replaced, and "<" is escaped because Phoronix's reader strips what looks like a
// tag.
std::string dump_json(const Json& value);
// Throws NewerFormat if `holder` was written by a later release.
void require_known_format(const Json& holder);

// For the types that stored_fields.h lists.
template <typename Value>
Json encode(const Value& value);
// Throws InputError if a field has the wrong type.
template <typename Value>
Value decode(const Json& json);
// Likewise, and straight from the text, for StoredSystem and StoredEntry.
template <typename Stored>
ElementJson<Stored> decode_element_json(std::string_view text);

}  // namespace mitsuite
