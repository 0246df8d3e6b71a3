#pragma once

#include <memory>

#include "host/ledger.h"
#include "host/locations.h"
#include "routes/live_visit.h"

namespace mitsuite {

struct HostSettings {
  TextMap kernel_settings;  // Files under /sys, and their values for as long as the visit is open.
  fs::path program = running_program();
};

// A visit on this machine, served by a child process. Throws Failure.
std::unique_ptr<LiveVisit> open_host_visit(VisitRequest request, Ledger& ledger,
                                           const EventSink& report,
                                           const HostSettings& settings = {});

}  // namespace mitsuite
