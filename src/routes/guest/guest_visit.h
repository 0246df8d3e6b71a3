#pragma once

#include <memory>

#include "routes/guest/qemu.h"
#include "routes/live_visit.h"

namespace mitsuite {

// Starts a guest whose disk of `disk_bytes` holds a copy of the prepared data, and which serves the
// visit. It runs in a folder of its own within boot.folder. Throws Failure.
std::unique_ptr<LiveVisit> open_guest_visit(Boot boot, std::uint64_t disk_bytes,
                                            VisitRequest request, Ledger& ledger, EventSink report);

}  // namespace mitsuite
