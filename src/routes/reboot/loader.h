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
  // Writes all of a campaign's entries, where the loader keeps them from one boot to the next. It
  // writes nothing if they are there, and so mends only what an update has removed.
  virtual void install(const std::vector<BootEntry>& /*entries*/) {}
  // For an entry that is installed. Reads back what it armed, and throws Failure if that is not so.
  virtual void arm(const BootEntry& entry) = 0;
  // In the boot that it led to. Throws Failure if the machine is not as `state` reports.
  virtual void check_arrival(const State& /*state*/) const {}
  // The next boot is then the usual one. Safe to call at any time, also where this loader is not in
  // use.
  virtual void disarm() = 0;
  // Disarms, and removes all that install and arm made. It is as safe.
  virtual void uninstall() { disarm(); }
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
