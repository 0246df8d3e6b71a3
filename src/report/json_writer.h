#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/estimate.h"
#include "model/job.h"

namespace mitsuite {

// Writes a document as it goes, since a tree of a large comparison would take more memory than its
// input. Each field has a line, and an array stays on that of its key.
class JsonWriter {
 public:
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
    open('{');
    body();
    close('}');
  }
  template <typename Body>
  void array(const Body& body) {
    open('[');
    body();
    close(']');
  }

  template <typename Items, typename Each>
  void array(const Items& items, const Each& each) {
    array([&] {
      for (const auto& item : items) each(item);
    });
  }

  // An array with one object for each item.
  template <typename Items, typename Fields>
  void objects(std::string_view name, const Items& items, const Fields& fields) {
    key(name).array(items, [&](const auto& item) { object([&] { fields(item); }); });
  }

  std::string finish();

 private:
  void begin_value();
  void open(char bracket);
  void close(char bracket);

  std::string text_;
  std::size_t depth_ = 0;
  bool is_first_ = true;  // Nothing stands yet in the innermost object or array.
  bool follows_key_ = false;
};

// A whole document: one object, whose fields `body` writes.
template <typename Body>
std::string json_document(const Body& body) {
  JsonWriter json;
  json.object([&] { body(json); });
  return json.finish();
}

}  // namespace mitsuite
