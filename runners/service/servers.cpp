#include "runners/service/servers.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "host/running_servers.h"
#include "host/sockets.h"
#include "host/waiting.h"
#include "runners/service/existing_server.h"

namespace mitsuite {

namespace {

// Whatever listens there would answer in the server's place.
void require_free_address(const ServiceServer& definition) {
  if (definition.port == 0 || !accepts_connections(definition.port, definition.host)) return;
  throw Failure(fmt::format(
      "a server listens on {}:{} already; to measure that one, give its 'unit', 'container' or "
      "'pid_file' in place of 'start'",
      definition.host, definition.port));
}

}  // namespace

ServiceServers::ServiceServers(const Job& job, const ServiceShell& shell, Workspace& workspace)
    : job_(job), shell_(shell), workspace_(workspace) {}

void ServiceServers::start_all() {
  for (const auto& server : service_of(job_).servers) start(server);
  if (running_.empty()) return;
  for (const auto& container : containers_of_our_clients()) workspace_.add_server(container);
}

ServiceServers::~ServiceServers() {
  while (!running_.empty()) running_.pop_back();
}

// With no address, a server may listen on its own port, or on PORT unless an earlier server has
// taken that.
std::function<bool()> ServiceServers::port_check(const ServiceServer& definition) const {
  if (definition.port > 0)
    return [definition] { return accepts_connections(definition.port, definition.host); };
  if (definition.is_existing()) return [] { return true; };
  std::vector<int> ports;
  if (!definition.name.empty()) ports.push_back(shell_.port(definition.port_variable()));
  if (!accepts_connections(shell_.port("PORT"))) ports.push_back(shell_.port("PORT"));
  if (ports.empty()) {
    throw Failure("an earlier server has taken PORT, so give this one a name or a 'ready' line");
  }
  return [ports] {
    return std::ranges::any_of(ports, [](int port) { return accepts_connections(port); });
  };
}

// A server that takes connections and never answers would hold one try for ever.
std::function<bool()> ServiceServers::line_check(const ServiceServer& definition) const {
  const int asked_for = definition.timeout_seconds;
  const double limit = std::max<double>(asked_for, workspace_.patience_seconds());
  Command question = shell_.command(definition.ready);
  question.argv.insert(question.argv.begin(),
                       {"timeout", "--verbose", "--kill-after=1", std::to_string(limit)});
  question.name = "its 'ready' line";
  return [this, question] { return workspace_.try_run(question).succeeded(); };
}

void ServiceServers::start(const ServiceServer& definition) {
  Running next{.name = fmt::format("'{}'", definition.name.empty() ? job_.title : definition.name)};
  if (definition.ready.empty()) {
    next.readiness = "accept a connection on its port";
    next.is_ready = port_check(definition);
  } else {
    next.readiness = "get ready";
    next.is_ready = line_check(definition);
  }
  if (definition.is_existing()) {
    next.server = std::make_unique<ExistingServer>(job_, definition, workspace_);
  } else {
    require_free_address(definition);
    Command command = shell_.command(definition.start);
    command.name = next.name;
    next.server = workspace_.serve(command, SIGTERM);
  }
  next.server->wait_until(next.readiness, [&] {
    require_alive();
    return next.is_ready();
  });
  running_.push_back(std::move(next));
}

void ServiceServers::require_alive() const {
  for (const auto& running : running_) running.server->require_alive();
}

// A master process or a wrapper script can outlive the part that does the work.
void ServiceServers::require_still_ready() const {
  for (const auto& running : running_) {
    const Deadline patience(workspace_.patience_seconds());
    bool is_ready = false;
    running.server->wait_until(running.readiness, [&] {
      is_ready = running.is_ready();
      return is_ready || patience.passed();
    });
    if (!is_ready) {
      throw Failure(
          fmt::format("the server {} did not {} after the load", running.name, running.readiness));
    }
  }
}

}  // namespace mitsuite
