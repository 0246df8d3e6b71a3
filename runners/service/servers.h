#pragma once

#include "runners/service/shell.h"

namespace mitsuite {

// The servers of a service file. Each starts once the one before is ready, and they stop in the
// reverse order.
class ServiceServers {
 public:
  ServiceServers(const Job& job, const ServiceShell& shell, Workspace& workspace);
  ServiceServers(const ServiceServers&) = delete;
  ServiceServers& operator=(const ServiceServers&) = delete;
  ~ServiceServers();

  // Each throws Failure.
  void start_all();
  void require_alive() const;
  void require_still_ready() const;

 private:
  struct Running {
    std::string name;
    std::string readiness;  // As in "did not ...".
    std::function<bool()> is_ready;
    std::unique_ptr<Server> server;
  };

  void start(const ServiceServer& definition);
  std::function<bool()> port_check(const ServiceServer& definition) const;
  std::function<bool()> line_check(const ServiceServer& definition) const;

  const Job& job_;
  const ServiceShell& shell_;
  Workspace& workspace_;
  std::vector<Running> running_;
};

}  // namespace mitsuite
