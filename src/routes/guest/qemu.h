#pragma once

#include "host/ledger.h"
#include "model/command.h"
#include "model/plan.h"
#include "routes/guest/file_sharing.h"

namespace mitsuite {

inline constexpr const char* guest_disk_name = "disk.img";
inline constexpr const char* guest_monitor_name = "monitor";

struct Boot {
  GuestSettings settings;
  fs::path folder;  // QEMU runs here, and writes the guest's console to console.log.
  fs::path kernel;  // If empty, only the firmware runs.
  fs::path initramfs;
  std::vector<std::string> parameters;
  FileSharing sharing = FileSharing::nine_p;
  bool with_disk = true;      // disk.img in the folder.
  bool with_monitor = false;  // A socket for QMP in the folder.
  CpuList host_cpus;          // Where QEMU may run; if empty, wherever we may.
};

// The guest has no network device, and sees the host's files read-only. Its channel is QEMU's
// standard input and output.
Command qemu_command(const Boot& boot);

// Throws InputError, with the nearest name, unless QEMU has this processor model.
void require_known_cpu(const std::string& cpu);

// Why the guest stopped, from its console.
std::string console_verdict(const Boot& boot);

// Why KVM cannot be used, by a real boot: /dev/kvm may open and a guest still hang. Empty if it
// can.
std::string kvm_obstacle(Boot boot, Ledger& ledger);

}  // namespace mitsuite
