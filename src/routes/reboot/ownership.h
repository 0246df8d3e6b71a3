#pragma once

#include <optional>

#include "host/files.h"

// Root goes on after each boot with nobody watching, so it trusts only what others cannot change.
namespace mitsuite {

// Whether only root, or the account that we run as, can change this file or link.
bool is_protected_from_others(const fs::path& path);

// The first path from `top` down to `path` that others could change.
std::optional<fs::path> writable_by_others(const fs::path& path, const fs::path& top = {});

// The first folder from `top` down to `folder` in which others could rename a file of ours.
// In a sticky folder such as /var/tmp they cannot.
std::optional<fs::path> swappable_by_others(const fs::path& folder, const fs::path& top = {});

// While one lives, files are reached with an account's rights, so that a link in its folders leads
// nowhere that it could not go.
class ActingAs {
 public:
  explicit ActingAs(const Account& account);
  ActingAs(const ActingAs&) = delete;
  ActingAs& operator=(const ActingAs&) = delete;
  ~ActingAs();

 private:
  Account before_;
};

}  // namespace mitsuite
