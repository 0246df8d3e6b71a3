#include "runners/service/existing_server.h"

#include <fmt/format.h>

#include "host/running_servers.h"
#include "host/waiting.h"
#include "text/text.h"

namespace mitsuite {

std::string describe_existing(const ServiceServer& definition) {
  const bool by_file = definition.kind == ServerKind::pid_file;
  return fmt::format("the {} '{}'", by_file ? "server of" : name_of(definition.kind),
                     valid_text(definition.existing));
}

ServerProcesses find_existing(const Job& job, const ServiceServer& definition) {
  if (definition.kind == ServerKind::unit) return find_unit(definition.existing);
  if (definition.kind == ServerKind::container) return find_container(definition.existing);
  return find_by_pid_file(fs::path(job.folder) / definition.existing);
}

int readiness_seconds(const ServiceServer& definition) {
  if (definition.timeout_seconds > 0) return definition.timeout_seconds;
  return definition.is_existing() ? 120 : 30;
}

void ExistingServer::wait_until(const std::string& what, const std::function<bool()>& ready) {
  const Deadline deadline(
      std::min<double>(readiness_seconds(definition_), workspace_.allowed_seconds()));
  const Stopwatch waited;
  while (true) {
    throw_if_interrupted();
    std::string problem = "did not " + what;
    if (process_) {
      require_alive();
      if (ready()) return;
    } else {
      // It is taken only once it is ready, since it may restart on its way there.
      try {
        ServerProcesses found = find_existing(job_, definition_);
        process_ = ready() ? find_process(found.pid) : std::nullopt;
        found.name = fmt::format("'{}'", valid_text(definition_.existing));
        found.is_existing = true;
        if (process_) return workspace_.add_server(found);
      } catch (const Failure& error) {
        problem = std::string("is not running: ") + error.what();
      }
    }
    if (deadline.passed()) {
      throw Timeout(fmt::format("after {}, {} {}", describe_seconds(deadline.allowed()),
                                describe_existing(definition_), problem));
    }
    wait_for_activity({}, std::min(0.05 + waited.seconds() / 10, deadline.left()));
  }
}

void ExistingServer::require_alive() {
  if (!process_) return;
  const auto now = find_process(process_->pid);
  if (!now || now->start_time != process_->start_time || now->state == ProcessState::zombie)
    throw Failure(describe_existing(definition_) + " has ended, or was restarted");
}

}  // namespace mitsuite
