#include "routes/guest/qemu.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <cstring>

#include "host/process.h"
#include "model/errors.h"
#include "model/text.h"
#include "routes/guest/boot_files.h"

namespace mitsuite {

Command qemu_command(const Boot& boot) {
  const GuestSettings& settings = boot.settings;
  Command command{{qemu_program, "-nodefaults", "-no-user-config", "-no-reboot"}, {}, boot.folder};
  const auto add = [&](const char* option, const std::string& value) {
    command.argv.insert(command.argv.end(), {option, value});
  };
  // The older machine works out its interrupt routes in an ACPI loop, which a slow guest gives up
  // on.
  add("-machine", "q35");
  add("-accel", settings.accelerator);
  add("-cpu", settings.cpu);
  add("-smp",
      fmt::format("{},threads={}", settings.cpus, boot.with_smt && settings.cpus % 2 == 0 ? 2 : 1));
  add("-m", fmt::format("{}M", settings.memory_bytes >> 20U));
  add("-nic", "none");
  add("-display", "none");
  add("-serial", "file:console.log");
  add("-kernel", boot.kernel);
  add("-initrd", boot.initramfs.filename());
  add("-append", "console=ttyS0 quiet panic=-1 no_timer_check " + join(boot.parameters, " "));
  if (!boot.with_disk) return command;
  // The host's cache would turn the guest's cold reads into warm ones.
  const Descriptor direct(
      ::open((boot.folder / "disk.img").c_str(), O_RDONLY | O_DIRECT | O_CLOEXEC));
  add("-drive",
      fmt::format("file=disk.img,format=raw,if=virtio,cache={}", direct ? "none" : "writeback"));
  add("-virtfs", "local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap");
  add("-device", "virtio-serial-pci");
  add("-chardev", "file,id=events,path=/proc/self/fd/1");
  add("-device", "virtserialport,chardev=events,nr=1");
  return command;
}

std::string console_verdict(const Boot& boot) {
  const std::string console = read_if_present(boot.folder / "console.log");
  for (const char* sign : {"mitsuite: ", "Out of memory", "Kernel panic"}) {
    if (const auto at = console.find(sign); at != std::string::npos)
      return output_tail(before(console.substr(at), "\n"));
  }
  return "its console ends: " + output_tail(console);
}

std::string kvm_obstacle(Boot boot, Ledger& ledger) {
  if (::access("/dev/kvm", R_OK | W_OK) != 0)
    return fmt::format("/dev/kvm: {}", std::strerror(errno));
  // One who asks for KVM by name has no fallback to wait for, and may be on a slow, nested machine.
  const double patience = boot.settings.accelerator == "kvm" ? 120 : 10;
  boot.settings.accelerator = "kvm";
  boot.parameters = {guest_probe_word};
  boot.with_disk = false;
  Output output;
  try {
    run_into(output, qemu_command(boot), {.ledger = &ledger}, Deadline(patience));
  } catch (const Timeout&) {
    return "a probe guest did not boot within " + describe_seconds(patience);
  }
  if (!output.succeeded()) return describe_ending("QEMU", output);
  const bool booted = contains(read_if_present(boot.folder / "console.log"),
                               fmt::format("{} booted", guest_probe_word));
  return booted ? "" : "a probe guest did not boot; " + console_verdict(boot);
}

}  // namespace mitsuite
