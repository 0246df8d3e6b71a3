#pragma once

#include "routes/reboot/host_paths.h"

namespace mitsuite {

// Makes what was written in `folder` readable by a boot loader, also after a power cut.
void flush_for_boot_loader(const fs::path& folder, const HostPaths& paths);

}  // namespace mitsuite
