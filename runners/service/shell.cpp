#include "runners/service/shell.h"

#include <algorithm>

#include "host/process.h"
#include "host/secrets.h"
#include "host/sockets.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// The ports are let go at the end, since a user's server need not set SO_REUSEADDR.
TextMap choose_ports(const Service& service) {
  const std::vector<std::string> names = service.port_variables();
  const std::vector<ReservedPort> reserved(names.size());
  TextMap ports;
  for (std::size_t i = 0; i < names.size(); ++i) {
    ports[names[i]] = std::to_string(reserved[i].number());
  }
  const auto unnamed = std::ranges::count(service.servers, "", &ServiceServer::name);
  for (const auto& server : service.servers) {
    if (server.port == 0) continue;
    if (!server.name.empty()) ports[server.port_variable()] = std::to_string(server.port);
    if (server.name.empty() ? unnamed == 1 : service.servers.size() == 1)
      ports["PORT"] = std::to_string(server.port);
  }
  return ports;
}

}  // namespace

Output with_secrets_masked(Output output, const Job& job) {
  output.out = mask_secrets(output.out, secrets_of(job));
  output.err = mask_secrets(output.err, secrets_of(job));
  return output;
}

ServiceShell::ServiceShell(const Job& job, Workspace& workspace)
    : job_(job), workspace_(workspace) {
  // A --command gets none of these, since it may use the same names for its own ends.
  if (service_of(job).has_file()) {
    variables_ = choose_ports(service_of(job));
    variables_["DURATION"] = job.option("seconds");
    if (service_of(job).rate > 0) variables_["RATE"] = std::to_string(service_of(job).rate);
    variables_["DATA"] = workspace.make_folder("data");
  }
  variables_.insert(job.environment.begin(), job.environment.end());
}

Command ServiceShell::command(const std::string& line) const {
  // Lines are stored, so a password that was typed into one stands there as its mask.
  std::string typed = line;
  for (const auto& [name, value] : secrets_of(job_)) {
    typed = replace_all(typed, mask_for(name), value);
  }
  return {.argv = {"/bin/sh", "-c", typed}, .environment = variables_, .folder = job_.folder};
}

void ServiceShell::run(const std::string& what, const Command& command) const {
  require_success(what, workspace_.try_run(command));
}

void ServiceShell::require_success(const std::string& what, const Output& output) const {
  if (!output.succeeded()) throw Failure(describe_ending(what, with_secrets_masked(output, job_)));
}

}  // namespace mitsuite
