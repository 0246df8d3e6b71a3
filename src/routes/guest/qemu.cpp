#include "routes/guest/qemu.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "host/process.h"
#include "model/errors.h"
#include "routes/guest/boot_files.h"
#include "routes/guest/platform.h"
#include "runners/support.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Before version 8.1, an emulating QEMU can crash if one processor writes to a device while another
// sets up a PCI device. So one boots alone, and the guest's init script starts the others.
std::string kernel_command_line(const Boot& boot) {
  return fmt::format("{}console={} quiet panic=-1 no_timer_check {}",
                     boot.settings.emulated() ? "maxcpus=1 " : "", guest_platform().console,
                     join(boot.parameters, " "));
}

// With an invariant TSC, which migratable=off brings, a guest takes it for its clock, and that runs
// on while the guest is stopped.
std::string cpu_option(const GuestSettings& settings) {
  const bool may_get_invtsc =
      contains(settings.cpu, "migratable") && !contains(settings.cpu, "invtsc");
  return may_get_invtsc ? settings.cpu + ",invtsc=off" : settings.cpu;
}

}  // namespace

Command qemu_command(const Boot& boot) {
  const GuestSettings& settings = boot.settings;
  Command command{.argv = {installed_program(guest_platform().qemu), "-nodefaults",
                           "-no-user-config", "-no-reboot"},
                  .folder = boot.folder,
                  .cpus = boot.host_cpus};
  const auto add = [&](const char* option, const std::string& value) {
    command.argv.insert(command.argv.end(), {option, value});
  };
  add("-machine", guest_platform().machine);
  add("-accel", name_of(settings.accelerator.value()));
  add("-cpu", cpu_option(settings));
  add("-smp", std::to_string(settings.cpus));
  add("-m", fmt::format("{}M", settings.memory_bytes >> 20U));
  add("-nic", "none");
  add("-display", "none");
  add("-serial", "file:console.log");
  if (boot.kernel.empty()) {
    add("-boot", "reboot-timeout=0");  // The firmware finds nothing to boot, and QEMU ends.
    return command;
  }
  add("-kernel", boot.kernel);
  add("-initrd", boot.initramfs.lexically_relative(boot.folder));
  add("-append", kernel_command_line(boot));
  if (boot.with_monitor) add("-qmp", fmt::format("unix:{},server=on,wait=off", guest_monitor_name));
  if (!boot.with_disk) return command;
  // The host's cache would turn the guest's cold reads into warm ones.
  const Descriptor direct(
      ::open((boot.folder / guest_disk_name).c_str(), O_RDONLY | O_DIRECT | O_CLOEXEC));
  add("-drive", fmt::format("file={},format=raw,if=virtio,cache={}", guest_disk_name,
                            direct ? "none" : "writeback"));
  std::ranges::copy(qemu_options_for(boot.sharing, settings.memory_bytes),
                    std::back_inserter(command.argv));
  // Under KVM, stopping and starting each queue's ioeventfd takes a grace period of the host's
  // kernel while the guest's clock runs. The usual 31 ports have 64 queues.
  add("-device", "virtio-serial-pci,max_ports=2,ioeventfd=off");
  add("-chardev", "stdio,id=channel,signal=off");
  add("-device", "virtserialport,chardev=channel,nr=1");
  return command;
}

void require_known_cpu(const std::string& cpu) {
  const std::string help =
      run_helper({.argv = {installed_program(guest_platform().qemu), "-cpu", "help"}}, 60s).out;
  std::vector<std::string> models;
  for (const auto line : lines(before(help, "Recognized"))) {
    const auto fields = words(line);
    const bool names_a_model = fields.size() > 1 || (line.starts_with(' ') && !fields.empty());
    if (names_a_model) models.emplace_back(fields.at(fields.front() == "x86" ? 1 : 0));
  }
  const std::string model(before(cpu, ","));
  if (std::ranges::count(models, model) == 0) {
    throw InputError(
        fmt::format("QEMU has no processor model '{}'.{}", model, suggest(model, models)));
  }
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
  if (boot.kernel.empty() && !guest_platform().has_firmware) return {};
  // One who asks for KVM by name has no fallback to wait for, and may be on a slow, nested machine.
  const double patience = boot.settings.accelerator == Accelerator::kvm ? 120 : 10;
  boot.settings.accelerator = Accelerator::kvm;
  boot.parameters = {guest_probe_word};
  boot.with_disk = false;
  Output output;
  try {
    run_into(output, qemu_command(boot), {.ledger = &ledger}, Deadline(patience));
  } catch (const Timeout&) {
    return "a probe guest did not boot within " + describe_seconds(patience);
  }
  if (!output.succeeded()) return describe_ending("QEMU", output);
  if (boot.kernel.empty()) return {};
  const bool booted = contains(read_if_present(boot.folder / "console.log"),
                               fmt::format("{} booted", guest_probe_word));
  return booted ? "" : "a probe guest did not boot; " + console_verdict(boot);
}

}  // namespace mitsuite
