#pragma once

#include <memory>
#include <string>

#include "host/files.h"

namespace mitsuite {

struct BootEntry {
  std::string release;
  fs::path kernel;
  fs::path initramfs;  // Empty if the kernel has none.
  std::string command_line;
};

// The running kernel if `image` is empty, with its initramfs and no command line yet. Throws
// InputError.
BootEntry boot_entry_for(const fs::path& image);

// A way to boot something else exactly once. The default entry is never changed.
class Loader {
 public:
  virtual ~Loader() = default;
  // Throws InputError if a one-shot boot of this entry would not work, or would not clear itself.
  virtual void check(const BootEntry& entry) const = 0;
  // Reads back what it armed, and throws Failure if that is not so.
  virtual void arm(const BootEntry& entry) = 0;
  // Removes all that arm made. Safe to call at any time.
  virtual void disarm() = 0;
  // The systemctl verb that boots the armed entry.
  virtual const char* verb() const { return "reboot"; }
};

// The loader that booted this machine: "grub" or "systemd-boot". Throws InputError.
std::string loader_in_use();
std::unique_ptr<Loader> make_loader(const std::string& name);

std::unique_ptr<Loader> make_grub_loader();
std::unique_ptr<Loader> make_systemd_boot_loader();
// Empty if there is none.
fs::path grub_configuration();
// A variable that systemd-boot shares with the system; empty if it is not set.
std::string loader_variable(const std::string& name);

}  // namespace mitsuite
