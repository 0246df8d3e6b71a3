#include <fmt/format.h>

#include "codec/stored_fields.h"
#include "model/errors.h"
#include "text/text.h"

// Fills the model from the parser's events. Building a JSON tree first would take three times as
// long.
namespace mitsuite {
namespace {

// The place in the model for the next JSON value. An empty one passes over it.
struct Slot {
  void* value = nullptr;
  void (*assign)(void* value, const Json& scalar) = nullptr;
  // The slot for a member of an object, or, with no key, for the next item of an array.
  Slot (*part)(void* value, const std::string* key) = nullptr;
  void (*finish)(void* value) = nullptr;  // After its last part.
};

[[noreturn]] void refuse_damage(std::string_view cause) {
  throw InputError(fmt::format("mitsuite's JSON is damaged: {}", cause));
}

template <typename Value>
Slot slot_of(Value& value);

template <typename Value>
void assign_scalar(Value& value, const Json& scalar) {
  if constexpr (IsOptional<Value>) {
    value = typename Value::value_type{};
    assign_scalar(*value, scalar);
  } else if constexpr (HasFields<Value> || IsMap<Value> || IsVector<Value>) {
    refuse_damage(fmt::format("a {} stands where a list or an object should", scalar.type_name()));
  } else if constexpr (NamedEnum<Value>) {
    const auto named = from_name<Value>(scalar.get<std::string>());
    if (!named) throw InputError("mitsuite's JSON has the unknown name " + dump_json(scalar));
    value = *named;
  } else if constexpr (!std::is_empty_v<Value>) {
    if (std::is_integral_v<Value> && !std::is_same_v<Value, bool> && !scalar.is_number_integer())
      throw InputError("mitsuite's JSON has a field that should be a whole number");
    scalar.get_to(value);
  }
}

template <HasFields Value>
Slot slot_of_field(Value& value, const std::string& key) {
  Slot slot;
  Fields<Value>::each(value, [&](std::string_view name, auto& member) {
    if (name == key) slot = slot_of(member);
  });
  if constexpr (requires { value.other_keys; }) {
    if (slot.value == nullptr) value.other_keys.push_back(key);
  }
  return slot;
}

template <typename Value>
Slot slot_of_part(Value& value, const std::string* key) {
  if constexpr (IsOptional<Value>) {
    if (!value) value = typename Value::value_type{};
    return slot_of_part(*value, key);
  } else if constexpr (HasFields<Value>) {
    if (key != nullptr) return slot_of_field(value, *key);
  } else if constexpr (IsMap<Value>) {
    if (key != nullptr) return slot_of(value[*key]);
  } else if constexpr (IsVector<Value>) {
    if (key == nullptr) return slot_of(value.emplace_back());
  }
  refuse_damage(key == nullptr ? "a list stands where none should"
                               : "an object stands where none should");
}

template <typename Value>
void free_spare_room([[maybe_unused]] Value& value) {
  if constexpr (requires { value.shrink_to_fit(); }) value.shrink_to_fit();
}

template <typename Value>
Slot slot_of(Value& value) {
  using Self = Value*;
  return {
      .value = &value,
      .assign = [](void* self, const Json& json) { assign_scalar(*static_cast<Self>(self), json); },
      .part = [](void* self,
                 const std::string* key) { return slot_of_part(*static_cast<Self>(self), key); },
      .finish = [](void* self) { free_spare_room(*static_cast<Self>(self)); }};
}

// The library's SAX interface. A null, or an empty list or object, leaves the default: PHP, through
// which Phoronix passes our JSON, turns {} into [].
class Decoder {
 public:
  explicit Decoder(Slot root) : next_(root) {}

  bool null() { return take(nullptr); }
  bool boolean(bool value) { return take(value); }
  bool number_integer(std::int64_t value) { return take(value); }
  bool number_unsigned(std::uint64_t value) { return take(value); }
  bool number_float(double value, const std::string& /*text*/) { return take(value); }
  bool binary(Json::binary_t& value) { return take(value); }
  bool string(std::string& value) {
    text_.get_ref<std::string&>() = value;
    return take(text_);
  }
  bool start_object(std::size_t /*size*/) { return open(/*is_array=*/false); }
  bool start_array(std::size_t /*size*/) { return open(/*is_array=*/true); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  bool key(const std::string& name) {
    next_ = part_of_open(&name);
    return true;
  }
  static bool parse_error(std::size_t /*place*/, const std::string& /*token*/,
                          const Json::exception& /*error*/) {
    throw InputError("mitsuite's JSON is damaged");
  }

  // Gives the events of a value that is parsed already.
  void walk(const Json& json) {
    if (!json.is_structured()) {
      take(json);
      return;
    }
    open(json.is_array());
    for (auto part = json.begin(); part != json.end(); ++part) {
      if (json.is_object()) key(part.key());
      walk(*part);
    }
    close();
  }

 private:
  struct Container {
    Slot slot;
    bool is_array = false;
  };

  Slot part_of_open(const std::string* name) const {
    const Slot& slot = open_.back().slot;
    return slot.value == nullptr ? Slot() : slot.part(slot.value, name);
  }
  Slot next_slot() const {
    return !open_.empty() && open_.back().is_array ? part_of_open(nullptr) : next_;
  }

  bool take(const Json& scalar) {
    const Slot slot = next_slot();
    try {
      if (slot.value != nullptr && !scalar.is_null()) slot.assign(slot.value, scalar);
    } catch (const Json::exception& error) {
      refuse_damage(trim(after(error.what(), "]").value_or("")));
    }
    return true;
  }
  bool open(bool is_array) {
    if (std::ssize(open_) == nesting_limit) refuse_deep_json();
    open_.push_back({next_slot(), is_array});
    return true;
  }
  bool close() {
    if (const Slot& slot = open_.back().slot; slot.value != nullptr) slot.finish(slot.value);
    open_.pop_back();
    return true;
  }

  Slot next_;
  std::vector<Container> open_;
  Json text_ = "";  // Used again for each string, which saves an allocation.
};

}  // namespace

template <typename Value>
Value decode(const Json& json) {
  Value value;
  Decoder(slot_of(value)).walk(json);
  return value;
}

#define MITSUITE_DECODER(Type) template Type decode(const Json&)
MITSUITE_STORED_TYPES(MITSUITE_DECODER);
#undef MITSUITE_DECODER

template <typename Stored>
ElementJson<Stored> decode_element_json(std::string_view text) {
  ElementJson<Stored> json;
  Decoder decoder(slot_of(json));
  Json::sax_parse(text, &decoder);
  return json;
}

template ElementJson<StoredSystem> decode_element_json(std::string_view);
template ElementJson<StoredEntry> decode_element_json(std::string_view);

}  // namespace mitsuite
