#pragma once

#include <memory>

#include "host/ledger.h"
#include "routes/live_visit.h"

namespace mitsuite {

// A visit on this machine, served by a child process. `kernel_settings` maps files under /sys to
// the values that they have for as long as it is open. Throws Failure.
std::unique_ptr<LiveVisit> open_host_visit(VisitRequest request, Ledger& ledger, EventSink report,
                                           const TextMap& kernel_settings = {});

}  // namespace mitsuite
