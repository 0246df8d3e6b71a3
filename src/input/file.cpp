#include "input/file.h"

#include <fmt/core.h>
#include <iconv.h>
#include <zlib.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <memory>
#include <optional>

#include "model/errors.h"
#include "model/text.h"

namespace mitsuite {
namespace {

using namespace std::string_view_literals;

// Nothing if the bytes are not in that encoding.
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
    if (::iconv(handle, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1) &&
        errno != E2BIG) {
      return std::nullopt;
    }
    text.append(buffer.data(), out);
  }
  return text;
}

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

bool is_ascii(std::string_view bytes) {
  unsigned seen = 0;
  for (const char byte : bytes) seen |= static_cast<unsigned char>(byte);
  return seen < 0x80;
}

constexpr std::string_view gzip_magic = "\x1F\x8B";
constexpr int gzip_window_bits = MAX_WBITS + 16;

void append_within_limit(std::string& bytes, std::string_view more, const std::string& source) {
  const std::size_t size = bytes.size() + more.size();
  if (size > input_limit) {
    throw InputError(
        fmt::format("{} is larger than the limit of {}", source, describe_bytes(input_limit)));
  }
  // Reserved pages cost nothing until they are written, while each doubling would copy them all.
  if (size > std::max(bytes.capacity(), input_limit / 32)) bytes.reserve(input_limit);
  bytes.append(more);
}

}  // namespace

std::string read_bytes(const std::filesystem::path& path) {
  const auto unreadable = [&] {
    return InputError(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"),
                                                             std::fclose);
  if (!file) throw unreadable();
  std::string bytes;
  std::error_code no_size;
  if (const auto size = std::filesystem::file_size(path, no_size); size <= input_limit)
    bytes.reserve(size);
  std::array<char, 65536> buffer{};
  while (std::feof(file.get()) == 0) {
    const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file.get());
    if (std::ferror(file.get()) != 0) throw unreadable();
    append_within_limit(bytes, {buffer.data(), count}, path.native());
  }
  return unpack(std::move(bytes), path.native());
}

std::string unpack(std::string bytes, const std::string& source) {
  if (!bytes.starts_with(gzip_magic)) return bytes;
  z_stream stream{};
  if (inflateInit2(&stream, gzip_window_bits) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, ::inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  std::string content;
  std::array<char, 65536> buffer{};
  while (true) {
    stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream.avail_out = buffer.size();
    const int status = ::inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      throw InputError(
          fmt::format("cannot read {}: its gzip data is damaged or cut short", source));
    append_within_limit(content, {buffer.data(), buffer.size() - stream.avail_out}, source);
    if (status == Z_OK) continue;
    // A gzip file may hold several members, as `cat a.gz b.gz` makes.
    const auto rest = std::string_view(bytes).substr(bytes.size() - stream.avail_in);
    if (!rest.starts_with(gzip_magic)) return content;
    ::inflateReset(&stream);
  }
}

std::string compress(const std::string& bytes, Packing packing) {
  z_stream stream{};
  const int window = packing == Packing::gzip ? gzip_window_bits : -MAX_WBITS;
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window, 8, Z_DEFAULT_STRATEGY) !=
      Z_OK)
    throw std::bad_alloc();
  std::string packed(::deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  const int status = ::deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  ::deflateEnd(&stream);
  if (status != Z_STREAM_END) throw Failure("the data is too large to compress");
  return packed;
}

std::string decode_text(std::string bytes, const std::string& source) {
  const std::string stated = stated_encoding(bytes);
  std::optional<std::string> text;
  if (!stated.empty()) {
    text = to_utf8(bytes, stated, source);
    if (!text) throw InputError(fmt::format("{} is not valid {} text", source, stated));
  } else if (is_ascii(bytes)) {
    text = std::move(bytes);
  } else {
    for (const char* guess : {"UTF-8", "WINDOWS-1252", "ISO-8859-1"}) {
      if (!text) text = to_utf8(bytes, guess, source);
    }
  }
  std::string result = std::move(text).value_or("");
  while (result.starts_with("\uFEFF")) result.erase(0, 3);
  if (result.find('\0') != std::string::npos) throw InputError(source + " is not a text file");
  return result;
}

std::string read_pasted_text(const std::filesystem::path& path) {
  const std::string text = replace_all(read_text(path), "\u00A0", " ");
  const auto pieces = split(text, "\x1B[");
  std::string plain(pieces.front());
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    const auto end = pieces[i].find_first_not_of("0123456789;?");
    if (end != std::string_view::npos) plain += pieces[i].substr(end + 1);
  }
  return plain;
}

}  // namespace mitsuite
