#include "codec/json_codec.h"

#include <fmt/format.h>

#include <algorithm>

#include "codec/stored_fields.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {

namespace {

// What is absent or empty is left out: PHP, through which Phoronix passes our JSON, would turn {}
// into [].
template <typename Value>
Json to_stored(const Value& value) {
  if constexpr (HasFields<Value>) {
    Json object = Json::object();
    Fields<Value>::each(value, [&](const char* name, const auto& member) {
      Json stored = to_stored(member);
      const bool blank =
          stored.is_string() && stored.template get_ref<const std::string&>().empty();
      if (!stored.empty() && (!blank || IsOptional<std::decay_t<decltype(member)>>))
        object[name] = std::move(stored);
    });
    return object;
  } else if constexpr (IsOptional<Value>) {
    return value ? to_stored(*value) : Json();
  } else if constexpr (IsVector<Value>) {
    Json array = Json::array();
    for (const auto& item : value) array.push_back(to_stored(item));
    return array;
  } else if constexpr (requires { value.to_map(); }) {
    return value.to_map();
  } else if constexpr (NamedEnum<Value>) {
    return name_of(value);
  } else if constexpr (std::is_empty_v<Value>) {
    return Json::object();
  } else {
    return value;
  }
}

// The library parses at any depth, but copies and prints by recursion.
bool is_nested_too_deep(const Json& json, int depth) {
  if (!json.is_structured()) return false;
  return depth > nesting_limit || std::any_of(json.begin(), json.end(), [&](const Json& part) {
           return is_nested_too_deep(part, depth + 1);
         });
}

}  // namespace

void refuse_deep_json() {
  throw InputError(fmt::format("JSON is nested deeper than the limit of {} levels", nesting_limit));
}

Json parse_json(std::string_view text) {
  Json json = Json::parse(text, nullptr, false);
  if (is_nested_too_deep(json, 1)) refuse_deep_json();
  return json;
}

std::string dump_json(const Json& value) {
  return replace_all(value.dump(-1, ' ', true, Json::error_handler_t::replace), "<", "\\u003c");
}

void require_known_format(const Json& holder) {
  const Json version = holder.is_object() ? holder.value("format", Json()) : Json();
  if (!version.is_number_integer()) throw InputError("mitsuite's JSON has no format version");
  if (version > format_version) {
    throw NewerFormat(
        fmt::format("this is format {}, and this release reads up to {}; use a newer mitsuite",
                    version.dump(), format_version));
  }
}

template <typename Value>
Json encode(const Value& value) {
  return to_stored(value);
}

#define MITSUITE_ENCODER(Type) template Json encode(const Type&)
MITSUITE_STORED_TYPES(MITSUITE_ENCODER);
#undef MITSUITE_ENCODER

}  // namespace mitsuite
