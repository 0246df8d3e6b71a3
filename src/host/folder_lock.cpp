#include "host/folder_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

namespace mitsuite {
namespace {

bool is_still_at(const Descriptor& file, const fs::path& path) {
  struct stat opened{};
  struct stat named{};
  return ::fstat(file.get(), &opened) == 0 && ::stat(path.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

}  // namespace

std::optional<FolderLock> FolderLock::try_lock(const fs::path& folder) {
  // The last holder may rename or remove the folder at any point of this.
  while (true) {
    std::error_code error;
    fs::create_directories(folder, error);
    Descriptor opened(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!opened && errno == ENOENT && !error) continue;
    if (!opened && error) errno = error.value();
    if (!opened) fail_with_errno("write " + folder.string());
    if (::flock(opened.get(), LOCK_EX | LOCK_NB) != 0) {
      if (errno == EWOULDBLOCK) return std::nullopt;
      fail_with_errno("lock " + folder.string());
    }
    if (is_still_at(opened, folder)) return FolderLock(std::move(opened));
  }
}

}  // namespace mitsuite
