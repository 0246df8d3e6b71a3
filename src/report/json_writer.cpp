#include "report/json_writer.h"

#include <rapidjson/prettywriter.h>

#include <array>
#include <charconv>
#include <cmath>

#include "model/text.h"

namespace mitsuite {

// RapidJSON's writer, and the output stream that it writes to.
struct JsonWriter::Stream {
  using Ch = char;
  void Put(char letter) { text += letter; }  // NOLINT(readability-identifier-naming)
  void Flush() {}                            // NOLINT(readability-identifier-naming)

  std::string text;
  rapidjson::PrettyWriter<Stream> writer{*this};
};

JsonWriter::JsonWriter() : stream_(std::make_unique<Stream>()) {
  stream_->writer.SetIndent(' ', 2);
  stream_->writer.SetFormatOptions(rapidjson::kFormatSingleLineArray);
}

JsonWriter::~JsonWriter() = default;

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  return *this;
}

void JsonWriter::value(std::string_view text) {
  const std::string valid = valid_text(text);
  stream_->writer.String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
}

void JsonWriter::value(double number) {
  if (!std::isfinite(number)) return null();
  // RapidJSON would write 3 as 3.0, which a reader that expects an integer refuses.
  std::array<char, 32> digits{};
  const auto written = std::to_chars(digits.begin(), digits.end(), number);
  stream_->writer.RawValue(digits.data(), written.ptr - digits.data(), rapidjson::kNumberType);
}

void JsonWriter::value(std::size_t number) { stream_->writer.Uint64(number); }

void JsonWriter::value(int number) { stream_->writer.Int(number); }

void JsonWriter::value(bool truth) { stream_->writer.Bool(truth); }

void JsonWriter::value(const TextMap& map) {
  object([&] {
    for (const auto& [name, text] : map) field(name, text);
  });
}

void JsonWriter::null() { stream_->writer.Null(); }

JsonWriter& JsonWriter::field_or_null(std::string_view name, const std::string& text) {
  return field(name, text.empty() ? std::nullopt : std::optional<std::string_view>(text));
}

std::string JsonWriter::finish() { return std::move(stream_->text) + '\n'; }

void JsonWriter::start_object() { stream_->writer.StartObject(); }

void JsonWriter::end_object() { stream_->writer.EndObject(); }

void JsonWriter::start_array() { stream_->writer.StartArray(); }

void JsonWriter::end_array() { stream_->writer.EndArray(); }

}  // namespace mitsuite
