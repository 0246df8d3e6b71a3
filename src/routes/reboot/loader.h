#pragma once

#include <memory>
#include <string>

#include "model/plan.h"
#include "routes/reboot/boot_entry.h"

namespace mitsuite {

// A way to boot something else exactly once. The default entry is never changed.
class Loader {
 public:
  virtual ~Loader() = default;
  // Throws InputError if a one-shot boot of this entry would not work, or would not clear itself.
  virtual void check(const BootEntry& entry) const = 0;
  // Reads back what it armed, and throws Failure if that is not so.
  virtual void arm(const BootEntry& entry) = 0;
  // Removes all that arm made. Safe to call at any time, also where this loader is not in use.
  virtual void disarm() = 0;
};

// The loader that booted this machine. Throws InputError.
LoaderKind loader_in_use(const HostPaths& paths);

std::unique_ptr<Loader> make_loader(LoaderKind kind, const HostPaths& paths);
std::unique_ptr<Loader> make_grub_loader(const HostPaths& paths);
std::unique_ptr<Loader> make_systemd_boot_loader(const HostPaths& paths);

// The path of grub.cfg; empty if there is none.
fs::path grub_configuration(const HostPaths& paths);
fs::path grub_environment(const HostPaths& paths);
bool booted_by_systemd_boot(const HostPaths& paths);

}  // namespace mitsuite
