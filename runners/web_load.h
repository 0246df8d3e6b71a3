#pragma once

#include "runners/runner.h"

// A static page under wrk or ab: all that the nginx and apache runners have in common.
namespace mitsuite {

// With TLS, the server's certificate in the workspace.
inline constexpr const char* certificate_file = "certificate.pem";

bool uses_tls(const Job& job);
// In one process of the server.
std::int64_t most_open_connections(const Job& job);
Needs web_needs(const Job& job, const Tool& server);

// Starts a server that serves the workspace's www/ on this port, and writes server.pid once it has
// bound the port.
using WebServerStarter = std::function<std::unique_ptr<Server>(int port)>;

std::unique_ptr<Workload> start_web_load(const Job& job, Workspace& workspace,
                                         const WebServerStarter& start_server);

}  // namespace mitsuite
