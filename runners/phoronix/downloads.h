#pragma once

#include "runners/runner.h"

namespace mitsuite {

// Puts each file of a Phoronix profile's downloads.xml into the workspace: from a local cache if
// one has it, else from its URLs. A file that fails its checksum is never used.
void provide_downloads(const Job& job, Workspace& workspace, const std::filesystem::path& folder);

}  // namespace mitsuite
