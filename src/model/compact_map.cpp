#include "model/compact_map.h"

#include <mutex>
#include <unordered_map>
#include <unordered_set>

namespace mitsuite {

const std::string& interned(std::string_view text) {
  // Each thread remembers what it has seen, so that it seldom takes the lock.
  thread_local std::unordered_map<std::string_view, const std::string*> seen;
  if (const auto found = seen.find(text); found != seen.end()) return *found->second;
  static std::mutex mutex;
  static std::unordered_set<std::string> copies;
  const std::scoped_lock lock(mutex);
  const std::string& copy = *copies.emplace(text).first;
  seen.emplace(copy, &copy);
  return copy;
}

}  // namespace mitsuite
