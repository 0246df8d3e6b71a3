#include <fmt/format.h>
#include <iconv.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <numeric>

#include "formats/text/file.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view byte_order_mark = "\uFEFF";

// By a byte-order mark or an XML declaration; empty if the file names none.
std::string stated_encoding(std::string_view bytes) {
  for (const auto& [mark, name] : {std::pair("\xFF\xFE\0\0"sv, "UTF-32LE"),
                                   {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                   {"\xFF\xFE"sv, "UTF-16LE"},
                                   {"\xFE\xFF"sv, "UTF-16BE"},
                                   {byte_order_mark, "UTF-8"}}) {
    if (bytes.starts_with(mark)) return name;
  }
  static const RE2 declaration(R"(^<\?xml[^>]*\sencoding\s*=\s*["']([^"']+))", RE2::Latin1);
  std::string name;
  RE2::PartialMatch(std::string(bytes.substr(0, 200)), declaration, &name);
  // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
  return lower(name).starts_with("utf") ? "UTF-8" : name;
}

bool is_ascii(std::string_view bytes) {
  return (std::reduce(bytes.begin(), bytes.end(), 0, std::bit_or()) & 0x80) == 0;
}

std::string to_utf8(std::string bytes, const std::string& encoding, const std::string& source) {
  // Converting a large result to itself would take a tenth of the time of comparing it.
  if (encoding == "UTF-8" && is_ascii(bytes)) return bytes;
  iconv_t handle = ::iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(handle) == -1)
    throw InputError(fmt::format("{}: the encoding '{}' is not known; `iconv --list` names them",
                                 source, valid_text(encoding)));
  const std::unique_ptr<void, int (*)(iconv_t)> closer(handle, ::iconv_close);
  std::string text;
  text.reserve(bytes.size());
  char* in = bytes.data();
  for (std::size_t in_left = bytes.size(); in_left > 0;) {
    std::array<char, 65536> buffer;
    char* out = buffer.data();
    std::size_t out_left = buffer.size();
    const std::size_t status = ::iconv(handle, &in, &in_left, &out, &out_left);
    const bool has_failed = status == static_cast<std::size_t>(-1) && errno != E2BIG;
    text.append(buffer.data(), out);
    if (!has_failed) continue;
    throw InputError(fmt::format(
        "{}:{}: the byte 0x{:02X} is not {} text. Save the file as UTF-8, or name its encoding, as "
        "in --encoding windows-1252",
        source, std::ranges::count(text, '\n') + 1, static_cast<unsigned char>(*in), encoding));
  }
  return text;
}

}  // namespace

std::string decode_text(std::string bytes, const std::string& source, const std::string& encoding) {
  if (bytes.starts_with("PK\x03\x04"))
    throw InputError(source + " is a zip file or a workbook; save it as CSV or as plain text");
  std::string name = stated_encoding(bytes);
  if (name.empty()) name = encoding.empty() ? "UTF-8" : encoding;
  std::string text = to_utf8(std::move(bytes), name, source);
  if (const auto zero = text.find('\0'); zero != std::string::npos) {
    throw InputError(fmt::format(
        "{}:{}: this is not a text file. If it is UTF-16 without a mark, add --encoding UTF-16LE",
        source, std::ranges::count(std::string_view(text).substr(0, zero), '\n') + 1));
  }
  while (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  return text;
}

std::string read_program_output(const std::filesystem::path& path, const std::string& encoding) {
  std::string text = read_bytes(path);
  const bool is_named = !encoding.empty() || !stated_encoding(text).empty();
  if (is_named) text = decode_text(std::move(text), path, encoding);
  static const RE2 colour_code(R"(\x1B\[[0-9;?]*[A-Za-z])", RE2::Latin1);
  RE2::GlobalReplace(&text, colour_code, "");
  return replace_all(std::move(text), "\u00A0", " ");
}

}  // namespace mitsuite
