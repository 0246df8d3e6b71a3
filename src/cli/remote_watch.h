#pragma once

#include "campaign/snapshot.h"
#include "model/event.h"

namespace mitsuite {

struct RemoteCampaign {
  std::string ssh;  // A command line, to which ssh's own options, the host and a command are added.
  std::string host;
  std::string name;
  double patience_seconds = 0;
};

// As watch_campaign, for another machine through the user's own ssh. It connects again after each
// reboot, and throws Failure once the machine has been away for longer than the patience.
void watch_remote_campaign(const RemoteCampaign& remote,
                           const std::function<void(const Snapshot&)>& report,
                           const Notify& notify);

}  // namespace mitsuite
