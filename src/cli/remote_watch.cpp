#include "cli/remote_watch.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "cli/command.h"
#include "host/process.h"
#include "host/programs.h"
#include "model/errors.h"
#include "routes/reboot/staging.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr int ssh_not_found = 127;     // From the shell here.
constexpr int program_not_found = 96;  // From our script there.

// While a reboot campaign is open, its own copy of the program is there wherever the user's is.
Command ssh_to_watch(const RemoteCampaign& remote, const Snapshot& last) {
  const std::string script =
      fmt::format(R"(for p in {} {} mitsuite "$HOME/.local/bin/mitsuite"; do )"
                  R"(command -v "$p" >/dev/null && exec "$p" serve-follow -- {} {}; done; exit {})",
                  shell_quote(last.program), shell_quote(Staging().program().string()),
                  shell_quote(remote.name), last.folder.empty() ? "" : shell_quote(last.folder),
                  program_not_found);
  return {.argv = {"sh", "-c", "exec " + remote.ssh + R"( "$@")", "sh", "-T", "-oBatchMode=yes",
                   "-oConnectTimeout=15", "-oServerAliveInterval=5", "-oServerAliveCountMax=4",
                   "--", remote.host, "sh -c " + shell_quote(script)},
          .environment = whole_environment()};
}

// What no reboot explains.
bool is_lasting_refusal(const std::string& complaint) {
  return contains(complaint, "Permission denied") ||
         contains(complaint, "Host key verification failed") ||
         contains(complaint, "Could not resolve hostname");
}

// Tells how long the machine has been away.
class Absence {
 public:
  Absence(std::string host, Notify notify) : host_(std::move(host)), notify_(std::move(notify)) {}

  double seconds() const { return since_ ? since_->seconds() : 0; }

  void go_on() {
    if (!since_) {
      since_.emplace();
      notify_(fmt::format("Waiting for {}.", host_));
    }
    const auto minutes = static_cast<int>(seconds() / 60);
    if (std::exchange(minutes_told_, minutes) < minutes)
      notify_(fmt::format("{} has been away for {} min.", host_, minutes));
  }

  void end() {
    if (since_) notify_(fmt::format("{} is back after {}.", host_, describe_seconds(seconds())));
    since_.reset();
  }

 private:
  std::string host_;
  Notify notify_;
  std::optional<Stopwatch> since_;
  int minutes_told_ = 0;
};

}  // namespace

void watch_remote_campaign(const RemoteCampaign& remote,
                           const std::function<void(const Snapshot&)>& report,
                           const Notify& notify) {
  const std::string& host = remote.host;
  Snapshot last;
  bool has_answered = false;
  Absence absence(host, notify);
  while (true) {
    Output output;
    SnapshotReader reader;
    const auto take_lines = [&] {
      for (auto end = output.out.find('\n'); end != std::string::npos;
           end = output.out.find('\n')) {
        const std::string line = output.out.substr(0, end);
        output.out.erase(0, end + 1);
        if (!line.starts_with("{\"")) continue;  // As from a shell's start-up files.
        absence.end();
        has_answered = true;
        auto snapshot = reader.take_line(line);
        if (!snapshot) continue;
        last = std::move(*snapshot);
        report(last);
      }
    };
    run_into(output, ssh_to_watch(remote, last), {},
             Deadline(std::numeric_limits<double>::infinity()), take_lines);
    if (last.stage != CampaignStage::running) return;
    const std::string complaint = output_tail(output.err);
    if (output.exit_status == ssh_not_found)
      throw InputError("following another machine needs ssh: " + complaint);
    if (output.exit_status == program_not_found)
      throw InputError(fmt::format("mitsuite is not on the PATH of {}", host));
    const bool is_refused = output.exit_status == static_cast<int>(Exit::wrong_usage);
    if (is_refused || (!has_answered && is_lasting_refusal(output.err)))
      throw InputError(fmt::format("{}: {}", host, complaint));
    if (absence.seconds() >= remote.patience_seconds) {
      throw Failure(
          fmt::format("{} has been away for {}. Look at its console: a restart from there brings "
                      "back its usual "
                      "boot, and the run goes on or ends by itself. ssh said: {}",
                      host, describe_seconds(remote.patience_seconds), complaint));
    }
    absence.go_on();
    constexpr double seconds_between_tries = 3;
    sleep_unless_interrupted(seconds_between_tries);
  }
}

}  // namespace mitsuite
