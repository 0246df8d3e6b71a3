#include "runners/plugin_loader.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "runners/plugin.h"

namespace mitsuite {
namespace {

template <typename Value>
Value call_export(void* library, const char* name, const std::string& path) {
  void* function = ::dlsym(library, name);
  if (function == nullptr)
    throw InputError(path + " is no mitsuite plugin: it lacks MITSUITE_PLUGIN(...)");
  return reinterpret_cast<Value (*)()>(function)();
}

}  // namespace

// The library is never closed, so each call gives the same runner.
const Runner& load_plugin(const std::string& path) {
  void* library = ::dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw InputError(fmt::format("cannot load the plugin: {}", ::dlerror()));
  if (call_export<int>(library, "mitsuite_interface_version", path) != MITSUITE_INTERFACE_DIGEST) {
    throw InputError(path +
                     " was built for another release of mitsuite; rebuild it against this one's "
                     "header, with no change to its source");
  }
  if (call_export<int>(library, "mitsuite_library_signature", path) != plugin_library_signature) {
    throw InputError(path +
                     " was built with another version of the C++ standard library; rebuild it with "
                     "this system's g++");
  }
  return *call_export<const Runner*>(library, "mitsuite_runner", path);
}

}  // namespace mitsuite
