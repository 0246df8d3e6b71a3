#include "campaign/service_checks.h"

#include <fmt/format.h>

#include <algorithm>

#include "parsers/parsers.h"
#include "protection/runtime_settings.h"
#include "routes/route.h"
#include "runners/service/existing_server.h"
#include "text/text.h"

namespace mitsuite {
namespace {

bool is_a_client(const Service& service) {
  return traits_of_tool(service.parser).is_client || !service.load_host.empty();
}

// A line that runs its own server has it among its children.
bool may_start_a_server(const Service& service) {
  const bool is_one_command = service.load.find_first_of("&;\n") == std::string::npos;
  return !service.servers.empty() || !service.setup.empty() || !is_one_command;
}

void check_service(const Plan& plan, const Job& job, const Service& service) {
  const auto refuse = [&](const std::string& reason) {
    throw InputError(
        fmt::format("{}: {}. --via reboot switches the whole machine", job.name, reason));
  };
  const auto existing = std::ranges::find_if(service.servers, &ServiceServer::is_existing);
  const bool has_existing = existing != service.servers.end();
  if (measures_in_guest(plan)) {
    if (has_existing) refuse(describe_existing(*existing) + " does not run in a guest");
    if (!service.load_host.empty())
      refuse("a guest has no network for a load from another machine");
    return;
  }
  if (traits_of(plan.route).reach != Reach::runtime) return;
  const std::string settings = join(per_process_settings(plan.configurations));
  if (settings.empty()) return;
  const std::string limit = settings + " reaches only the programs that mitsuite starts";
  if (has_existing) refuse(fmt::format("{}, and not {}", limit, describe_existing(*existing)));
  if (is_a_client(service) && !may_start_a_server(service))
    refuse(limit +
           ", so only the load would pay. Give its server a 'start' line in a service file");
}

}  // namespace

void require_route_reaches_services(const Plan& plan) {
  for (const auto& job : plan.jobs) {
    if (job.service) check_service(plan, job, *job.service);
  }
}

void require_existing_servers(const Plan& plan) {
  for (const auto& job : plan.jobs) {
    for (const auto& server : job.service.value_or(Service()).servers) {
      try {
        if (server.is_existing()) find_existing(job, server);
      } catch (const Failure& error) {
        throw Unavailable(fmt::format("{}: {} is not running: {}", job.name,
                                      describe_existing(server), error.what()));
      }
    }
  }
}

}  // namespace mitsuite
