#pragma once

#include <unistd.h>

namespace mitsuite {

struct Account {
  uid_t uid = ::geteuid();
  gid_t gid = ::getegid();
};

// Whom workloads run as: the caller, or "nobody" in place of root.
inline Account workload_account() {
  constexpr unsigned nobody = 65534;
  return ::geteuid() == 0 ? Account{nobody, nobody} : Account{};
}

}  // namespace mitsuite
