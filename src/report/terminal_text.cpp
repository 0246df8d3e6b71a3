#include "report/terminal_text.h"

#include <utf8proc.h>

#include <algorithm>

#include "text/text.h"

namespace mitsuite {
namespace {

struct Glyph {
  std::size_t bytes = 1;
  std::size_t columns = 1;
};

Glyph first_glyph(std::string_view text) {
  utf8proc_int32_t code_point = 0;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &code_point);
  if (length <= 0) return {};
  return {.bytes = static_cast<std::size_t>(length),
          .columns = static_cast<std::size_t>(utf8proc_charwidth(code_point))};
}

// At least one glyph's, so that wrapping always advances.
std::size_t bytes_that_fit(std::string_view text, std::size_t width) {
  std::size_t bytes = 0;
  std::size_t used = 0;
  while (bytes < text.size()) {
    const Glyph glyph = first_glyph(text.substr(bytes));
    used += glyph.columns;
    if (used > width && bytes > 0) break;
    bytes += glyph.bytes;
  }
  return bytes;
}

enum class LongWords { cut, kept_whole };

// Takes the first line off `text`.
std::string take_line(std::string_view& text, std::size_t width, LongWords long_words) {
  std::size_t end = bytes_that_fit(text, width);
  if (end < text.size()) {
    const std::size_t space = text.rfind(' ', end);
    if (space != std::string_view::npos && space > 0) {
      end = space;
    } else if (long_words == LongWords::kept_whole) {
      end = std::min(text.find(' ', end), text.size());
    }
  }
  std::string line(trim(text.substr(0, end)));
  text = trim(text.substr(end));
  return line;
}

}  // namespace

std::string terminal_safe(std::string_view text) {
  if (is_printable_ascii(text)) return std::string(text);
  std::string line = valid_text(text);
  std::ranges::replace_if(
      line, [](char letter) { return letter == '\n' || letter == '\r' || letter == '\t'; }, ' ');
  // U+202A to U+202E and U+2066 to U+2069 would reorder the rest of the line.
  for (const char last : {'\xAA', '\xAB', '\xAC', '\xAD', '\xAE'})
    line = replace_all(line, std::string("\xE2\x80") + last, "");
  for (const char last : {'\xA6', '\xA7', '\xA8', '\xA9'})
    line = replace_all(line, std::string("\xE2\x81") + last, "");
  return line;
}

std::size_t display_width(std::string_view text) {
  if (is_printable_ascii(text)) return text.size();
  std::size_t width = 0;
  while (!text.empty()) {
    const Glyph glyph = first_glyph(text);
    width += glyph.columns;
    text.remove_prefix(glyph.bytes);
  }
  return width;
}

std::vector<std::string> wrap_cell(std::string_view text, std::size_t width) {
  std::vector<std::string> pieces;
  while (!text.empty()) pieces.push_back(take_line(text, width, LongWords::cut));
  return pieces;
}

std::string wrap_line(std::string_view line, std::size_t columns, std::size_t hanging) {
  std::string_view rest = trim(line);
  const bool is_command = rest.starts_with("mitsuite ") || rest.starts_with("sudo ");
  if (columns == 0 || is_command || display_width(line) <= columns) return std::string(line) + "\n";
  const std::size_t first_indent = std::min(line.find_first_not_of(' '), columns / 2);
  std::string text;
  while (!rest.empty()) {
    const std::size_t indent = std::min(first_indent + (text.empty() ? 0 : hanging), columns / 2);
    text.append(indent, ' ');
    text += take_line(rest, columns - indent, LongWords::kept_whole) + "\n";
  }
  return text;
}

}  // namespace mitsuite
