#pragma once

#include <filesystem>
#include <string>

// The one way in for users' files. Everything here throws InputError that names the file.
namespace mitsuite {

// For what has no size that is known beforehand: a pipe, a download, or packed data. A plain file
// has no limit, so whatever mitsuite stored can be read again.
inline constexpr std::size_t stream_limit = std::size_t{256} << 20U;

// The content, unpacked if it is gzipped.
std::string read_bytes(const std::filesystem::path& path);

// Gunzips `bytes`, up to a limit. Bytes that are not gzipped come back as they are.
std::string unpack(std::string bytes, const std::string& source);

enum class Packing { gzip, raw_deflate };
std::string compress(const std::string& bytes, Packing packing);

// As UTF-8. The bytes are in the encoding that their byte-order mark or XML declaration names, else
// in `encoding`, which is --encoding, else in UTF-8. Nothing is detected: on small tables,
// detectors guess wrong, and garble names unseen.
std::string decode_text(std::string bytes, const std::string& source,
                        const std::string& encoding = {});

inline std::string read_text(const std::filesystem::path& path, const std::string& encoding = {}) {
  return decode_text(read_bytes(path), path, encoding);
}

// For what a program printed, perhaps pasted from a terminal or a web page. Colour codes go, and
// no-break spaces become plain. A stray byte is left as it is, since numbers do not depend on it.
std::string read_program_output(const std::filesystem::path& path, const std::string& encoding);

}  // namespace mitsuite
