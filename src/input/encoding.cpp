#include <fmt/format.h>
#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>

#include "input/file.h"
#include "model/errors.h"
#include "model/text.h"

// The encoding is chosen by rule here, not by a statistical detector. A table of results has few
// letters beyond ASCII, and on those uchardet takes UTF-8 for Windows-1250 and ICU takes damaged
// UTF-8 for Latin-1. tests/input/encoding_test.cpp has the cases that a detector must pass.
namespace mitsuite {
namespace {

using namespace std::string_view_literals;

// Converts with iconv. Nothing if the bytes are not in that encoding.
std::optional<std::string> to_utf8(std::string& bytes, const std::string& encoding,
                                   const std::string& source) {
  iconv_t handle = ::iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(handle) == -1) {
    throw InputError(
        fmt::format("{}: the encoding '{}' is not known", source, valid_text(encoding)));
  }
  const std::unique_ptr<void, int (*)(iconv_t)> closer(handle, ::iconv_close);
  std::string text;
  char* in = bytes.data();
  for (std::size_t in_left = bytes.size(); in_left > 0;) {
    std::array<char, 16384> buffer{};
    char* out = buffer.data();
    std::size_t out_left = buffer.size();
    const std::size_t status = ::iconv(handle, &in, &in_left, &out, &out_left);
    if (status == static_cast<std::size_t>(-1) && errno != E2BIG) return std::nullopt;
    text.append(buffer.data(), out);
  }
  return text;
}

// The encoding that the first bytes show: a byte-order mark, the zero bytes of UTF-16, or an XML
// declaration. Empty for UTF-8, and where they show none.
std::string stated_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  const bool wide = bytes.size() >= 4 && bytes[0] != bytes[1];
  if (bytes.starts_with("\xFF\xFE") || (wide && bytes[1] == '\0' && bytes[3] == '\0'))
    return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF") || (wide && bytes[0] == '\0' && bytes[2] == '\0'))
    return "UTF-16BE";
  if (!bytes.starts_with("<?xml")) return {};
  const std::string_view value = after(before(bytes.substr(0, 200), "?>"), "encoding").value_or("");
  const auto quote = value.find_first_of("\"'");
  if (quote == std::string_view::npos) return {};
  std::string name = lower(before(value.substr(quote + 1), value.substr(quote, 1)));
  // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
  return name.starts_with("utf") ? "" : name;
}

struct Utf8Check {
  std::optional<std::size_t> first_bad_byte;
  bool has_multibyte_character = false;
};

Utf8Check check_utf8(std::string_view bytes) {
  Utf8Check check;
  const auto* data = reinterpret_cast<const utf8proc_uint8_t*>(bytes.data());
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if (data[at] < 0x80) continue;
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(data + at, std::ssize(bytes.substr(at)), &code);
    if (length > 0) {
      check.has_multibyte_character = true;
      at += length - 1;
    } else if (!check.first_bad_byte) {
      check.first_bad_byte = at;
    }
  }
  return check;
}

std::string as_utf8(std::string bytes, const std::string& source) {
  std::string encoding = stated_encoding(bytes);
  if (encoding.empty()) {
    const Utf8Check check = check_utf8(bytes);
    if (!check.first_bad_byte) return bytes;
    if (check.has_multibyte_character) {
      const auto above = std::string_view(bytes).substr(0, *check.first_bad_byte);
      throw InputError(fmt::format(
          "{}:{}: the file is UTF-8, but the byte 0x{:02X} in this line is not. Retype that "
          "character, and save the file as UTF-8",
          source, std::ranges::count(above, '\n') + 1,
          static_cast<unsigned char>(bytes[above.size()])));
    }
    const bool has_unassigned_byte = bytes.find_first_of("\x81\x8D\x8F\x90\x9D") != bytes.npos;
    encoding = has_unassigned_byte ? "ISO-8859-1" : "WINDOWS-1252";
  }
  auto text = to_utf8(bytes, encoding, source);
  if (!text) throw InputError(fmt::format("{} is not valid {} text", source, encoding));
  return std::move(*text);
}

}  // namespace

std::string decode_text(std::string bytes, const std::string& source) {
  if (bytes.starts_with("PK\x03\x04"))
    throw InputError(source + " is a zip file or a workbook; save it as CSV or as plain text");
  const bool binary = stated_encoding(bytes).empty() && contains(bytes, "\0"sv);
  std::string text = binary ? std::move(bytes) : as_utf8(std::move(bytes), source);
  if (contains(text, "\0"sv)) throw InputError(source + " is not a text file");
  constexpr std::string_view byte_order_mark = "\uFEFF";
  std::size_t start = 0;
  while (std::string_view(text).substr(start).starts_with(byte_order_mark))
    start += byte_order_mark.size();
  text.erase(0, start);
  return text;
}

}  // namespace mitsuite
