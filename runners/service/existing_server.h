#pragma once

#include "host/process_table.h"
#include "runners/runner.h"

namespace mitsuite {

// "the unit 'orders.service'"
std::string describe_existing(const ServiceServer& definition);
// Throws Failure with the reason why it is not running.
ServerProcesses find_existing(const Job& job, const ServiceServer& definition);
// How long a server may take to get ready.
int readiness_seconds(const ServiceServer& definition);

// A server that is already there. It is only watched: never started, stopped or paused.
class ExistingServer : public Server {
 public:
  ExistingServer(const Job& job, ServiceServer definition, Workspace& workspace)
      : job_(job), definition_(std::move(definition)), workspace_(workspace) {}

  // The first call also waits until it runs, as it may not yet just after a boot.
  void wait_until(const std::string& what, const std::function<bool()>& ready) override;
  void require_alive() override;

 private:
  const Job& job_;
  ServiceServer definition_;
  Workspace& workspace_;
  std::optional<ProcessEntry> process_;
};

}  // namespace mitsuite
