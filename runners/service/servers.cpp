#include "runners/service/servers.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "host/sockets.h"
#include "host/waiting.h"

namespace mitsuite {

ServiceServers::~ServiceServers() {
  while (!running_.empty()) running_.pop_back();
}

// A server may listen on its own port, or on PORT unless an earlier server has taken that.
std::function<bool()> ServiceServers::port_check(const ServiceServer& definition) const {
  std::vector<int> ports;
  if (!definition.name.empty()) ports.push_back(shell_.port(definition.port_variable()));
  if (!accepts_connections(shell_.port("PORT"))) ports.push_back(shell_.port("PORT"));
  if (ports.empty()) {
    throw Failure("an earlier server has taken PORT, so give this one a name or a 'ready' line");
  }
  return [ports] { return std::ranges::any_of(ports, accepts_connections); };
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
  Command command = shell_.command(definition.start);
  command.name = next.name;
  next.server = workspace_.serve(command, SIGTERM);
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
