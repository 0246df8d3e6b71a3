#pragma once

#include <filesystem>
#include <string>

// The one way in for users' files. Everything here throws InputError that names the file.
namespace mitsuite {

// For what has no size that is known beforehand: a pipe, a download, or packed data. A plain file
// has no limit, so whatever mitsuite stored can be read again.
inline constexpr std::size_t stream_limit = std::size_t{256} << 20U;
inline constexpr int nesting_limit = 64;

// The content, unpacked if it is gzipped.
std::string read_bytes(const std::filesystem::path& path);

// Gunzips `bytes`, up to a limit. Bytes that are not gzipped come back as they are.
std::string unpack(std::string bytes, const std::string& source);

enum class Packing { gzip, raw_deflate };
std::string compress(const std::string& bytes, Packing packing);

// As UTF-8. The encoding is that of a byte-order mark or an XML declaration; else UTF-16 or UTF-8
// where the bytes fit; else Windows-1252.
std::string decode_text(std::string bytes, const std::string& source);

inline std::string read_text(const std::filesystem::path& path) {
  return decode_text(read_bytes(path), path);
}

// For output pasted from a terminal or a web page: drops colour codes and makes no-break spaces
// plain.
std::string read_pasted_text(const std::filesystem::path& path);

}  // namespace mitsuite
