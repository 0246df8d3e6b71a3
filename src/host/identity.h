#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace mitsuite {

std::string boot_id();
std::string host_name();
// UTC, "YYYY-MM-DD HH:MM:SS".
std::string timestamp_now();

std::string random_hex(std::size_t bytes);
// `algorithm` as OpenSSL names it: "MD5", "SHA1", "SHA256".
std::string hex_digest(const char* algorithm, std::string_view data);
std::string file_digest(const char* algorithm, const std::filesystem::path& path);
std::string base64(std::string_view data);
// A short id that is the same for the same text.
std::string id_for(std::string_view text);

}  // namespace mitsuite
