#include "report/json_writer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "model/text.h"

namespace mitsuite {

// The document's own fields, and the objects in its arrays, each get a line.
void JsonWriter::separate(bool own_line) {
  if (text_.empty() || text_.ends_with(": ")) return;
  const bool first = text_.back() == '{' || text_.back() == '[';
  if (!first) text_ += ',';
  if (own_line) {
    text_.append("\n").append(2 * static_cast<std::size_t>(depth_), ' ');
  } else if (!first) {
    text_ += ' ';
  }
}

void JsonWriter::open(char bracket) {
  separate(depth_ == 2 && bracket == '{');
  text_ += bracket;
  ++depth_;
}

void JsonWriter::close(char bracket) {
  if (--depth_ == 0) text_ += '\n';
  text_ += bracket;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_ += ": ";
  return *this;
}

void JsonWriter::value(std::string_view text) {
  separate(depth_ == 1);
  text_ += '"';
  if (std::ranges::all_of(text,
                          [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
    text_ += text;
  } else {
    std::string escaped = valid_text(text);
    for (const auto& [raw, code] :
         {std::pair("\\", "\\\\"), {"\"", "\\\""}, {"\n", "\\n"}, {"\r", "\\r"}, {"\t", "\\t"}}) {
      escaped = replace_all(std::move(escaped), raw, code);
    }
    text_ += escaped;
  }
  text_ += '"';
}

void JsonWriter::value(double number) {
  if (!std::isfinite(number)) return null();
  separate(false);
  std::array<char, 32> digits{};
  text_.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

void JsonWriter::value(std::size_t number) {
  separate(false);
  text_ += std::to_string(number);
}

void JsonWriter::value(bool truth) {
  separate(false);
  text_ += truth ? "true" : "false";
}

void JsonWriter::value(const TextMap& map) {
  object([&] {
    for (const auto& [name, text] : map) field(name, text);
  });
}

void JsonWriter::null() {
  separate(false);
  text_ += "null";
}

JsonWriter& JsonWriter::field_or_null(std::string_view name, const std::string& text) {
  return field(name, text.empty() ? std::nullopt : std::optional<std::string_view>(text));
}

}  // namespace mitsuite
