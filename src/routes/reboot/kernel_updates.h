#pragma once

#include <vector>

#include "model/visit.h"
#include "routes/reboot/host_paths.h"

// Without /etc/kernel/cmdline, `kernel-install` gives a new kernel the command line of the present
// boot. An update during an `off` boot would then leave the machine unprotected for good.
namespace mitsuite {

// Supplies that file with the usual boot's command line, unless the machine has its own.
void supply_kernel_command_line(const State& usual, const HostPaths& paths);
// Removes the file only if it is ours.
void withdraw_kernel_command_line(const HostPaths& paths);

// The boot entries, and the files that new ones are made from, which have taken over the command
// line of a campaign's boot. Our own entries must be gone.
std::vector<std::string> files_with_campaign_command_line(const HostPaths& paths);

}  // namespace mitsuite
