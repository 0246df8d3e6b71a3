#pragma once

#include <map>

#include "model/result.h"
#include "routes/reboot/loader.h"

// What is checked and told before the first reboot. `usual` is the state of the present boot.
namespace mitsuite {

// The entry for each configuration, by name. Throws InputError for all that can be known to go
// wrong in those boots.
std::map<std::string, BootEntry> checked_boot_entries(const Plan& plan, const State& usual,
                                                      const Loader& loader, const HostPaths& paths);

// What the user must agree to: the reboots, and all that any of the boots weakens.
std::vector<std::string> reboot_risks(const Plan& plan, const State& usual);

}  // namespace mitsuite
