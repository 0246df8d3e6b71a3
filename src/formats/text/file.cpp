#include "formats/text/file.h"

#include <fmt/format.h>
#include <zlib.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <memory>

#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr std::string_view gzip_magic = "\x1F\x8B";
constexpr int gzip_window_bits = MAX_WBITS + 16;

void append_within_limit(std::string& bytes, std::string_view more, std::size_t limit,
                         const std::string& source) {
  const std::size_t size = bytes.size() + more.size();
  if (size > limit) {
    throw InputError(
        fmt::format("{} is larger than the limit of {}", source, describe_bytes(limit)));
  }
  // Reserved pages cost nothing until they are written, while each doubling would copy them all.
  if (size > std::max(bytes.capacity(), stream_limit / 32)) bytes.reserve(limit);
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
  const std::uintmax_t size = std::filesystem::file_size(path, no_size);
  if (!no_size) bytes.reserve(size);
  // A journal may grow while it is read.
  const std::size_t limit = (no_size ? 0 : size) + stream_limit;
  std::array<char, 65536> buffer{};
  while (std::feof(file.get()) == 0) {
    const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file.get());
    if (std::ferror(file.get()) != 0) throw unreadable();
    append_within_limit(bytes, {buffer.data(), count}, limit, path.native());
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
  // A result packs to a tenth or a twentieth of its size, and a gzip bomb to a thousandth.
  constexpr std::size_t largest_ratio = 100;
  const std::size_t limit = std::max(stream_limit, largest_ratio * bytes.size());
  std::string content;
  std::array<char, 65536> buffer{};
  while (true) {
    stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream.avail_out = buffer.size();
    const int status = ::inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      throw InputError(
          fmt::format("cannot read {}: its gzip data is damaged or cut short", source));
    append_within_limit(content, {buffer.data(), buffer.size() - stream.avail_out}, limit, source);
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

}  // namespace mitsuite
