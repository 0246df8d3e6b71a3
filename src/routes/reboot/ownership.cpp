#include "routes/reboot/ownership.h"

#include <sys/stat.h>

namespace mitsuite {
namespace {

bool is_protected(const fs::path& path, bool sticky_suffices) {
  struct stat status{};
  if (::lstat(path.c_str(), &status) != 0) return false;
  if (status.st_uid != 0 && status.st_uid != ::geteuid()) return false;
  const bool closed = (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
  const bool sticky = (status.st_mode & S_ISVTX) != 0;
  return closed || S_ISLNK(status.st_mode) || (sticky && sticky_suffices);
}

// Both the path as it is spelled and the one that its links lead to count.
std::optional<fs::path> first_unprotected(const fs::path& path, const fs::path& top,
                                          bool sticky_suffices) {
  std::error_code absent;
  for (const auto& spelling : {path, fs::canonical(path, absent)}) {
    fs::path walked;
    for (const auto& part : spelling) {
      walked /= part;
      const bool above_top = top.string().starts_with(walked.string()) && walked != top;
      if (!above_top && !is_protected(walked, sticky_suffices)) return walked;
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_protected_from_others(const fs::path& path) { return is_protected(path, false); }

std::optional<fs::path> writable_by_others(const fs::path& path, const fs::path& top) {
  return first_unprotected(path, top, false);
}

std::optional<fs::path> swappable_by_others(const fs::path& folder, const fs::path& top) {
  return first_unprotected(folder, top, true);
}

ActingAs::ActingAs(const Account& account) {
  if (::setegid(account.gid) != 0 || ::seteuid(account.uid) != 0)
    fail_with_errno("act as the result's owner");
}

ActingAs::~ActingAs() {
  if (::seteuid(before_.uid) != 0 || ::setegid(before_.gid) != 0) std::abort();
}

}  // namespace mitsuite
