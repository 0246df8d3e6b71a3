#pragma once

#include "routes/reboot/staging.h"

// The folder of a reboot campaign's prepared data, which has to outlive the reboots. The staging
// folder notes its path apart from the record, so that it can be removed after any damage.
namespace mitsuite {

// It is made in `scratch`. If a boot empties that, or others could swap a folder in it, it is made
// in /var/lib/mitsuite.
fs::path make_lasting_folder(const Staging& staging, const fs::path& scratch);

// Throws Failure unless the folder is still the one that was made.
void check_lasting_folder(const Staging& staging);

// Safe to call at any time. False if something stayed.
bool remove_lasting_folder(const Staging& staging);

// Makes the plan's scratch folder again if the boot has cleared it away. Throws Failure if someone
// else has taken its name meanwhile.
void restore_scratch_folder(const Plan& plan, const HostPaths& paths);

}  // namespace mitsuite
