#pragma once

#include "campaign/snapshot.h"
#include "model/event.h"

namespace mitsuite {

// As watch_campaign, for another machine through the user's own ssh. It connects again after each
// reboot, and throws Failure once the machine has been away for `patience_seconds`.
void watch_remote_campaign(const std::string& host, const std::string& name,
                           double patience_seconds,
                           const std::function<void(const Snapshot&)>& report,
                           const Notify& notify);

}  // namespace mitsuite
