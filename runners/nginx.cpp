#include <csignal>

#include "runners/support.h"
#include "runners/web_load.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// With a proxy, `port` is the proxy's, and the pages come over plain HTTP from a second port.
std::string nginx_configuration(const Job& job, Workspace& workspace, int port) {
  const std::int64_t connections = job.number("connections");
  std::string front = std::to_string(port) + (uses_tls(job) ? " ssl" : "");
  // Without this, a few of many workers would take most of the connections.
  if (!job.sized_options.empty()) front += " reuseport";
  const bool proxies = job.option_or("proxy", "off") == "on";
  const std::string origin = proxies ? std::to_string(workspace.free_port()) : front;
  std::string additions = uses_tls(job) ? profile_file(job, "tls.conf") : "";
  if (proxies) {
    additions += profile_file(
        job, "proxy.conf",
        {{"PORT", front}, {"ORIGIN", origin}, {"CONNECTIONS", std::to_string(connections)}});
  }
  return profile_file(job, "nginx.conf",
                      {{"PORT", origin},
                       {"ADDITIONS", additions},
                       {"WORKERS", std::to_string(server_threads(job, connections))},
                       {"CONNECTIONS", std::to_string(most_open_connections(job))}});
}

class NginxRunner : public Runner {
 public:
  Needs needs(const Job& job) const override {
    Needs needs = web_needs(job, {{"nginx"}, "nginx", "-v"});
    if (uses_tls(job)) {
      needs.tools.push_back({{"openssl"}, "openssl"});
      needs.data = "certificate";
      needs.relocatable = true;
    }
    return needs;
  }

  void prepare(const Job& /*job*/, Workspace& workspace) const override {
    workspace.run({{"openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "3650",
                    "-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout",
                    "key.pem", "-out", certificate_file}});
  }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    return start_web_load(job, workspace, [&](int port) {
      workspace.write("nginx.conf", nginx_configuration(job, workspace, port));
      Command start{.argv = {"nginx", "-p", "./", "-c", "nginx.conf"}};
      // Before 1.19.5 there is no -e, and nginx only complains that it cannot open its usual log.
      if (contains(workspace.run({{"nginx", "-h"}}).text(), "-e filename"))
        start.argv.insert(start.argv.end(), {"-e", "stderr"});
      return workspace.serve(start, SIGTERM);
    });
  }
};

}  // namespace

std::shared_ptr<Runner> make_nginx_runner() { return std::make_shared<NginxRunner>(); }

}  // namespace mitsuite
