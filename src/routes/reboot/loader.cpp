#include "routes/reboot/loader.h"

#include <fmt/core.h>

#include "host/machine.h"
#include "host/process.h"
#include "host/programs.h"
#include "model/errors.h"
#include "model/text.h"

namespace mitsuite {
namespace {

// Skips the firmware, which is quick, but leaves devices and microcode as the last kernel left
// them.
class KexecLoader : public Loader {
 public:
  void check(const BootEntry& /*entry*/) const override {
    if (!find_program("kexec"))
      throw InputError("kexec is not installed: apt-get install kexec-tools");
    if (read_if_present("/proc/sys/kernel/kexec_load_disabled") == "1")
      throw InputError("this kernel has kexec disabled");
  }

  void arm(const BootEntry& entry) override {
    Command load{{"kexec", "--kexec-syscall-auto", "--load", entry.kernel,
                  "--command-line=" + entry.command_line}};
    if (!entry.initramfs.empty()) load.argv.push_back("--initrd=" + entry.initramfs.string());
    run_helper(load, 300);
    if (!is_loaded()) throw Failure("kexec did not load the kernel");
  }

  void disarm() override {
    if (is_loaded()) run_helper({{"kexec", "--kexec-syscall-auto", "--unload"}}, 60);
  }

  const char* verb() const override { return "kexec"; }

 private:
  static bool is_loaded() { return read_if_present("/sys/kernel/kexec_loaded") == "1"; }
};

}  // namespace

BootEntry boot_entry_for(const fs::path& image) {
  BootEntry entry{kernel_release(), fs::weakly_canonical(image)};
  if (image.empty()) {
    entry.kernel = (fs::exists("/boot/vmlinux-" + entry.release) &&
                            !fs::exists("/boot/vmlinuz-" + entry.release)
                        ? "/boot/vmlinux-"
                        : "/boot/vmlinuz-") +
                   entry.release;
  } else {
    entry.release = after(entry.kernel.filename().string(), "-").value_or("");
  }
  if (!fs::exists(entry.kernel) || entry.kernel.parent_path() != "/boot" || entry.release.empty()) {
    throw InputError(
        fmt::format("the reboot route needs an installed kernel, /boot/vmlinuz-RELEASE; {} is none",
                    entry.kernel.string()));
  }
  for (const auto& name : {"initrd.img-" + entry.release, "initramfs-" + entry.release + ".img",
                           "initrd-" + entry.release}) {
    if (entry.initramfs.empty() && fs::exists("/boot/" + name)) entry.initramfs = "/boot/" + name;
  }
  return entry;
}

std::string loader_in_use() {
  if (loader_variable("LoaderInfo").starts_with("systemd-boot")) return "systemd-boot";
  if (!grub_configuration().empty()) return "grub";
  throw InputError(
      "this machine boots through neither GRUB 2 nor systemd-boot; --loader kexec needs no boot "
      "loader");
}

std::unique_ptr<Loader> make_loader(const std::string& name) {
  if (name == "kexec") return std::make_unique<KexecLoader>();
  return name == "systemd-boot" ? make_systemd_boot_loader() : make_grub_loader();
}

}  // namespace mitsuite
