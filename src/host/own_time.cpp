#include "host/own_time.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <chrono>
#include <system_error>

#include "host/descriptor.h"

namespace mitsuite {
namespace {

// Mapped, so that reading the clock makes no system call.
const volatile char* pause_digits = nullptr;

}  // namespace

void follow_pause_file(const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw std::system_error(errno, std::generic_category(), path);
  void* digits = ::mmap(nullptr, pause_file_digits, PROT_READ, MAP_SHARED, file.get(), 0);
  if (digits == MAP_FAILED) throw std::system_error(errno, std::generic_category(), path);
  pause_digits = static_cast<const char*>(digits);
}

std::int64_t paused_microseconds() {
  if (pause_digits == nullptr) return 0;
  std::int64_t value = 0;
  for (std::size_t i = 0; i < pause_file_digits; ++i) value = 10 * value + (pause_digits[i] - '0');
  return value;
}

double own_seconds() {
  while (true) {
    const std::chrono::microseconds paused(paused_microseconds());
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    // If the sum has changed, a pause fell between the two readings.
    if (paused.count() == paused_microseconds()) {
      return std::chrono::duration<double>(now - paused).count();
    }
  }
}

}  // namespace mitsuite
