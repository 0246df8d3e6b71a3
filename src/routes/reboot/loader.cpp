#include "routes/reboot/loader.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <fstream>

#include "host/process.h"
#include "host/programs.h"
#include "model/errors.h"
#include "routes/reboot/protection_registers.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Skips the firmware, which is quick, but leaves devices and microcode as the last kernel left
// them.
class KexecLoader : public Loader {
 public:
  explicit KexecLoader(HostPaths paths) : paths_(std::move(paths)) {}

  void check(const BootEntry& entry) const override {
    if (!find_program(paths_.tool("kexec")))
      throw InputError("kexec is not installed; its package is kexec-tools");
    if (read_if_present(paths_.file("/proc/sys/kernel/kexec_load_disabled")) == "1")
      throw InputError("this kernel has kexec disabled");
    try {
      if (!kernel_can_read_registers(entry.release, paths_))
        throw Failure(
            fmt::format("kernel {} has no msr driver, which only x86 offers", entry.release));
      unreported_protections({}, paths_);
    } catch (const std::runtime_error& error) {
      throw InputError(
          fmt::format("a kexec can leave a protection on that the kernel reports as off, and the "
                      "processor's registers cannot be checked for that: {}. Reboot by hand, with "
                      "--via current",
                      error.what()));
    }
  }

  void check_arrival(const State& state) const override {
    const auto protections = unreported_protections(state, paths_);
    if (protections.empty()) return;
    throw Failure(fmt::format(
        "after the kexec, the processor still has {} on, though the kernel reports otherwise. "
        "This machine needs reboots through its firmware: leave out --loader kexec, or reboot by "
        "hand with --via current",
        join(protections)));
  }

  void arm(const BootEntry& entry) override {
    Command load{.argv = {paths_.tool("kexec"), "--kexec-syscall-auto", "--load", entry.kernel,
                          "--command-line=" + entry.command_line}};
    if (entry.initrds.size() == 1) load.argv.push_back("--initrd=" + entry.initrds.front());
    if (entry.initrds.size() > 1) {
      join_initrds(entry.initrds);
      load.argv.push_back("--initrd=" + joined_initrd().string());
    }
    run_helper(load, 300s);
    if (!is_loaded()) throw Failure("kexec did not load the kernel");
  }

  void disarm() override {
    if (is_loaded())
      run_helper({.argv = {paths_.tool("kexec"), "--kexec-syscall-auto", "--unload"}}, 60s);
    fs::remove(joined_initrd());
  }

 private:
  bool is_loaded() const { return read_if_present(paths_.file("/sys/kernel/kexec_loaded")) == "1"; }

  fs::path joined_initrd() const { return paths_.file("/run/mitsuite-initrd"); }

  // kexec takes one image. The kernel unpacks archives that follow each other at multiples of four.
  void join_initrds(const std::vector<std::string>& images) const {
    open_file(joined_initrd(), O_WRONLY | O_CREAT, 0600);  // An initrd may hold keys.
    std::ofstream joined(joined_initrd(), std::ios::binary);
    for (const auto& image : images) {
      joined << std::ifstream(image, std::ios::binary).rdbuf();
      joined << std::string((4 - fs::file_size(image) % 4) % 4, '\0');
    }
    joined.close();
    if (!joined) throw Failure("cannot write " + joined_initrd().string());
  }

  HostPaths paths_;
};

}  // namespace

LoaderKind loader_in_use(const HostPaths& paths) {
  if (booted_by_systemd_boot(paths)) return LoaderKind::systemd_boot;
  if (!grub_configuration(paths).empty()) return LoaderKind::grub;
  throw InputError(
      "this machine boots through neither GRUB 2 nor systemd-boot; --loader kexec needs no boot "
      "loader");
}

std::unique_ptr<Loader> make_loader(LoaderKind kind, const HostPaths& paths) {
  if (kind == LoaderKind::kexec) return std::make_unique<KexecLoader>(paths);
  return kind == LoaderKind::grub ? make_grub_loader(paths) : make_systemd_boot_loader(paths);
}

}  // namespace mitsuite
