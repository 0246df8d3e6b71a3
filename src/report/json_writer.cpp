#include "report/json_writer.h"

#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "text/text.h"

namespace mitsuite {
namespace {

std::string json_string(std::string_view text) { return nlohmann::json(valid_text(text)).dump(); }

}  // namespace

void JsonWriter::begin_value() {
  if (!std::exchange(follows_key_, false) && !is_first_) text_ += ", ";
  is_first_ = false;
}

void JsonWriter::open(char bracket) {
  begin_value();
  text_ += bracket;
  ++depth_;
  is_first_ = true;
}

void JsonWriter::close(char bracket) {
  --depth_;
  if (bracket == '}' && !is_first_) text_.append("\n").append(2 * depth_, ' ');
  text_ += bracket;
  is_first_ = false;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  text_.append(is_first_ ? "\n" : ",\n")
      .append(2 * depth_, ' ')
      .append(json_string(name))
      .append(": ");
  follows_key_ = true;
  return *this;
}

void JsonWriter::value(std::string_view text) {
  begin_value();
  text_ += json_string(text);
}

void JsonWriter::value(double number) {
  if (!std::isfinite(number)) return null();
  // The library would write 3 as 3.0, which a reader that expects an integer refuses.
  std::array<char, 32> digits{};
  begin_value();
  text_.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

void JsonWriter::value(std::size_t number) {
  begin_value();
  text_ += std::to_string(number);
}

void JsonWriter::value(int number) {
  begin_value();
  text_ += std::to_string(number);
}

void JsonWriter::value(bool truth) {
  begin_value();
  text_ += truth ? "true" : "false";
}

void JsonWriter::value(const TextMap& map) {
  object([&] {
    for (const auto& [name, text] : map) field(name, text);
  });
}

void JsonWriter::null() {
  begin_value();
  text_ += "null";
}

JsonWriter& JsonWriter::field_or_null(std::string_view name, const std::string& text) {
  return field(name, text.empty() ? std::nullopt : std::optional<std::string_view>(text));
}

std::string JsonWriter::finish() { return std::move(text_) + '\n'; }

}  // namespace mitsuite
