#include "visit/local_server.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "host/secrets.h"
#include "text/text.h"

namespace mitsuite {

LocalServer::LocalServer(const Command& command, const Launch& launch, Context context)
    : name_(command.shown_name()),
      context_(std::move(context)),
      log_file_(
          open_file(context_.log, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_NOFOLLOW, 0600)) {
  give_to(context_.log, launch.account);  // Some servers open /dev/stderr anew.
  process_ = std::make_unique<Process>(command, launch, log_file_.get(), log_file_.get());
}

void LocalServer::wait_until(const std::string& what, const std::function<bool()>& ready) {
  const Deadline readiness(context_.readiness_seconds);
  const Deadline& deadline = context_.deadline;
  const Stopwatch waited;
  const auto is_ready = [&] {
    try {
      return ready();
    } catch (const Timeout&) {
      if (!deadline.passed()) throw;
      give_up(what, deadline);  // The deadline fell on a question, but the server is the cause.
    }
  };
  require_alive();
  while (!is_ready()) {
    if (deadline.passed()) give_up(what, deadline);
    if (!has_been_ready_ && readiness.passed()) give_up(what, readiness);
    // A tenth of the time so far: a quick server is not held up, and a slow one is not pestered.
    wait_for_activity({}, std::min(waited.seconds() / 10, deadline.left()));
    require_alive();
  }
  has_been_ready_ = true;
  require_alive();
}

std::string LocalServer::last_output() const {
  return mask_secrets(read_if_present(context_.log), context_.secrets);
}

void LocalServer::give_up(const std::string& what, const Deadline& deadline) const {
  std::string reason =
      fmt::format("{} did not {} within the deadline of {}: {}", name_, what,
                  describe_seconds(deadline.allowed()), output_tail(last_output()));
  if (!context_.last_error.empty()) reason += "; when last asked, " + context_.last_error;
  throw Timeout(reason);
}

void LocalServer::require_alive() {
  throw_if_interrupted();
  if (process_->ended()) {
    Output ending = process_->ending();
    ending.out = last_output();
    const bool may_be_a_daemon = ending.succeeded() && !has_been_ready_;
    throw Failure(describe_ending("the server " + name_, ending) +
                  (may_be_a_daemon ? " (a server must stay in the foreground)" : ""));
  }
  if (process_->was_frozen()) {
    throw Failure(fmt::format("the server {} was frozen by a signal", name_));
  }
}

}  // namespace mitsuite
