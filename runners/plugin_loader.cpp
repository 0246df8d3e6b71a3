#include "runners/plugin_loader.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <map>
#include <mutex>

#include "runners/plugin/adapter_v1.h"

namespace mitsuite {
namespace {

constexpr int newest_interface_version = 1;

template <typename Value>
Value call_export(void* library, const char* name, const std::string& path) {
  void* function = ::dlsym(library, name);
  if (function == nullptr)
    throw InputError(path + " is no mitsuite plugin: it lacks MITSUITE_PLUGIN(...)");
  return reinterpret_cast<Value (*)()>(function)();
}

std::unique_ptr<Runner> open_plugin(const std::string& path) {
  void* library = ::dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw InputError(fmt::format("cannot load the plugin: {}", ::dlerror()));
  const int version = call_export<int>(library, "mitsuite_interface_version", path);
  if (version < 1 || version > newest_interface_version) {
    throw InputError(fmt::format(
        "{} was built for version {} of the plugin interface, and this mitsuite has version {}; "
        "rebuild it against this mitsuite's headers",
        path, version, newest_interface_version));
  }
  const int signature = call_export<int>(library, "mitsuite_library_signature", path);
  if (signature != plugin_v1::plugin_library_signature) {
    throw InputError(path +
                     " was built with another version of the C++ standard library; rebuild it with "
                     "this system's g++");
  }
  return adapt_plugin(*call_export<const plugin_v1::Runner*>(library, "mitsuite_runner", path));
}

}  // namespace

const Runner& load_plugin(const std::string& path) {
  static std::mutex mutex;
  static std::map<std::string, std::unique_ptr<Runner>> loaded;
  const std::scoped_lock lock(mutex);
  std::unique_ptr<Runner>& runner = loaded[path];
  if (!runner) runner = open_plugin(path);
  return *runner;
}

}  // namespace mitsuite
