#include "runners/plugin_loader.h"

#include <dlfcn.h>
#include <fmt/core.h>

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

const Runner& load_plugin(const std::string& path) {
  void* library = ::dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw InputError(fmt::format("cannot load the plugin: {}", ::dlerror()));
  if (const int version = call_export<int>(library, "mitsuite_interface_version", path);
      version < 1 || version > plugin_interface_version) {
    throw InputError(fmt::format(
        "{} was built for version {} of the plugin interface, and this mitsuite has version {}; "
        "rebuild it against this mitsuite's headers",
        path, version, plugin_interface_version));
  }
  if (call_export<int>(library, "mitsuite_library_signature", path) != plugin_library_signature) {
    throw InputError(path +
                     " was built with another version of the C++ standard library; rebuild it with "
                     "this system's g++");
  }
  return *call_export<const Runner*>(library, "mitsuite_runner", path);
}

}  // namespace mitsuite
