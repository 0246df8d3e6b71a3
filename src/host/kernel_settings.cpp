#include "host/kernel_settings.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <cstring>

#include "host/files.h"

namespace mitsuite {

std::string apply_settings(const TextMap& values) {
  TextMap refusals;
  // Twice, since writing one of Red Hat's switches can move another.
  for (int pass = 0; pass < 2; ++pass) {
    for (const auto& [path, value] : values) {
      if (read_if_present(path) == value) continue;
      const Descriptor file(::open(path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC));
      if (!file || ::write(file.get(), value.data(), value.size()) < 0)
        refusals[path] = fmt::format(" ({})", std::strerror(errno));
    }
  }
  for (const auto& [path, value] : values) {
    if (const std::string found = read_if_present(path); found != value) {
      return fmt::format("{}: it reads '{}', not '{}'{}", path, found, value, refusals[path]);
    }
  }
  return {};
}

}  // namespace mitsuite
