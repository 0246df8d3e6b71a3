#include <csignal>

#include "runners/support.h"
#include "runners/web_load.h"

namespace mitsuite {
namespace {

class NginxRunner : public Runner {
 public:
  Needs needs(const Job& job) const override { return web_needs(job, {{"nginx"}, "nginx", "-v"}); }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    return start_web_load(job, workspace, [&](int port) {
      const std::int64_t connections = job.number("connections");
      workspace.write("nginx.conf",
                      profile_file(job, "nginx.conf",
                                   {{"PORT", std::to_string(port)},
                                    {"WORKERS", std::to_string(threads_for(connections))},
                                    {"CONNECTIONS", std::to_string(2 * connections + 64)}}));
      return workspace.serve({{"nginx", "-p", "./", "-e", "stderr", "-c", "nginx.conf"}}, SIGTERM);
    });
  }
};

}  // namespace

std::shared_ptr<Runner> make_nginx_runner() { return std::make_shared<NginxRunner>(); }

}  // namespace mitsuite
