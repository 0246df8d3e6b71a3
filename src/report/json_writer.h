#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/estimate.h"
#include "model/job.h"

namespace mitsuite {

// Writes our types through RapidJSON's streaming writer. A document tree of a large comparison
// would take more memory than its input.
class JsonWriter {
 public:
  JsonWriter();
  JsonWriter(const JsonWriter&) = delete;
  JsonWriter& operator=(const JsonWriter&) = delete;
  ~JsonWriter();

  JsonWriter& key(std::string_view name);
  void value(std::string_view text);
  void value(const char* text) { value(std::string_view(text)); }
  void value(const std::string& text) { value(std::string_view(text)); }
  void value(double number);
  void value(std::size_t number);
  void value(int number);
  void value(bool truth);
  void value(const TextMap& map);
  void value(const Interval& interval) { value(std::vector{interval.low, interval.high}); }
  void null();

  template <typename Value>
  void value(const std::optional<Value>& optional) {
    optional ? value(*optional) : null();
  }
  template <typename Value>
  void value(const std::vector<Value>& items) {
    array(items, [this](const Value& item) { value(item); });
  }
  template <typename Value>
  JsonWriter& field(std::string_view name, const Value& content) {
    key(name).value(content);
    return *this;
  }
  // Null in place of an empty text.
  JsonWriter& field_or_null(std::string_view name, const std::string& text);

  template <typename Body>
  void object(const Body& body) {
    start_object();
    body();
    end_object();
  }
  template <typename Items, typename Each>
  void array(const Items& items, const Each& each) {
    start_array();
    for (const auto& item : items) each(item);
    end_array();
  }
  // An array with one object for each item.
  template <typename Items, typename Fields>
  void objects(std::string_view name, const Items& items, const Fields& fields) {
    key(name).array(items, [&](const auto& item) { object([&] { fields(item); }); });
  }

  std::string finish();

 private:
  void start_object();
  void end_object();
  void start_array();
  void end_array();

  struct Stream;
  std::unique_ptr<Stream> stream_;
};

// A whole document: one object, whose fields `body` writes.
template <typename Body>
std::string json_document(const Body& body) {
  JsonWriter json;
  json.object([&] { body(json); });
  return json.finish();
}

}  // namespace mitsuite
