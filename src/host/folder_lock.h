#pragma once

#include "host/files.h"

namespace mitsuite {

// An exclusive flock on a folder. It has no file, so it works on a full disk, and it ends with its
// process.
class FolderLock {
 public:
  // Makes the folder if it is missing. Nothing if someone else holds the lock. Throws Failure.
  static std::optional<FolderLock> try_lock(const fs::path& folder);

 private:
  explicit FolderLock(Descriptor folder) : folder_(std::move(folder)) {}

  Descriptor folder_;
};

}  // namespace mitsuite
