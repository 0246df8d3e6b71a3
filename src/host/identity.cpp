#include "host/identity.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>
#include <sys/mman.h>

#include <array>
#include <ctime>
#include <functional>
#include <memory>
#include <random>

#include "host/files.h"
#include "model/errors.h"

namespace mitsuite {

std::string boot_id() { return read_if_present("/proc/sys/kernel/random/boot_id"); }

std::string host_name() {
  const std::string name = read_if_present("/proc/sys/kernel/hostname");
  return name.empty() ? "localhost" : name;
}

std::string timestamp_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%F %T", ::gmtime_r(&now, &parts))};
}

std::string random_hex(std::size_t bytes) {
  std::random_device device("/dev/urandom");
  std::string text;
  while (text.size() < 2 * bytes) text += fmt::format("{:02x}", device() & 0xFFU);
  return text;
}

std::string hex_digest(const char* algorithm, std::string_view data) {
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned size = 0;
  if (EVP_Digest(data.data(), data.size(), digest.data(), &size, EVP_get_digestbyname(algorithm),
                 nullptr) != 1) {
    throw Failure(fmt::format("this system's OpenSSL does not offer {}", algorithm));
  }
  std::string text;
  for (unsigned i = 0; i < size; ++i) text += fmt::format("{:02x}", digest.at(i));
  return text;
}

std::string file_digest(const char* algorithm, const fs::path& path) {
  const std::size_t size = fs::file_size(path);
  if (size == 0) return hex_digest(algorithm, "");
  void* bytes = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, open_file(path, O_RDONLY).get(), 0);
  if (bytes == MAP_FAILED) fail_with_errno("read " + path.string());
  const std::unique_ptr<void, std::function<void(void*)>> mapping(
      bytes, [size](void* start) { ::munmap(start, size); });
  return hex_digest(algorithm, {static_cast<const char*>(bytes), size});
}

std::string base64(std::string_view data) {
  std::string text((data.size() + 2) / 3 * 4 + 1, '\0');
  text.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                              reinterpret_cast<const unsigned char*>(data.data()),
                              static_cast<int>(data.size())));
  return text;
}

std::string id_for(std::string_view text) { return hex_digest("SHA256", text).substr(0, 16); }

}  // namespace mitsuite
