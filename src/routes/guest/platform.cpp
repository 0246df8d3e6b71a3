#include "routes/guest/platform.h"

#include "host/machine.h"
#include "model/errors.h"

namespace mitsuite {

const GuestPlatform& guest_platform() {
  constexpr const char* rhel_qemu = "/usr/libexec/qemu-kvm";
  static const std::map<std::string, GuestPlatform> platforms = {
      {"x86_64",
       {.qemu = {{"qemu-system-x86_64", "qemu-kvm", rhel_qemu}, "qemu-system-x86"},
        // The older machine works out its interrupt routes in an ACPI loop, which a slow guest
        // gives up on.
        .machine = "q35",
        .console = "ttyS0",
        .emulated_cpu = "Haswell-v2",
        .has_firmware = true,
        .debian_kernel = "linux-image-amd64"}},
      {"aarch64",
       {.qemu = {{"qemu-system-aarch64", "qemu-kvm", rhel_qemu}, "qemu-system-arm"},
        .machine = "virt,gic-version=max",
        .console = "ttyAMA0",
        .emulated_cpu = "neoverse-n1",
        .debian_kernel = "linux-image-arm64"}}};
  const auto found = platforms.find(architecture());
  if (found == platforms.end()) throw InputError("the guest route works only on x86-64 and arm64");
  return found->second;
}

}  // namespace mitsuite
