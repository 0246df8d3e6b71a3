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

constexpr int program_not_found = 127;

// While a reboot campaign is open, its own copy of the program is there wherever the user's is.
Command ssh_to_watch(const std::string& host, const std::string& name, const Snapshot& last) {
  const std::string script = fmt::format(
      R"(for p in {} {} mitsuite "$HOME/.local/bin/mitsuite"; do )"
      R"(command -v "$p" >/dev/null && exec "$p" serve-follow -- {} {}; done; exit {})",
      shell_quote(last.program), shell_quote(Staging().program().string()), shell_quote(name),
      last.folder.empty() ? "" : shell_quote(last.folder), program_not_found);
  return {.argv = {"ssh", "-T", "-oBatchMode=yes", "-oConnectTimeout=15", "-oServerAliveInterval=5",
                   "-oServerAliveCountMax=4", "--", host, "sh -c " + shell_quote(script)},
          .environment = whole_environment()};
}

// What no reboot explains.
bool is_lasting_refusal(const std::string& complaint) {
  return contains(complaint, "Permission denied") ||
         contains(complaint, "Host key verification failed") ||
         contains(complaint, "Could not resolve hostname");
}

}  // namespace

void watch_remote_campaign(const std::string& host, const std::string& name,
                           double patience_seconds,
                           const std::function<void(const Snapshot&)>& report,
                           const Notify& notify) {
  if (!find_program("ssh")) throw InputError("following another machine needs ssh");
  Snapshot last;
  bool has_answered = false;
  bool has_said_away = false;
  Deadline patience(patience_seconds);
  while (true) {
    Output output;
    const auto take_lines = [&] {
      for (auto end = output.out.find('\n'); end != std::string::npos;
           end = output.out.find('\n')) {
        const std::string line = output.out.substr(0, end);
        output.out.erase(0, end + 1);
        if (!line.starts_with("{\"")) continue;  // As from a shell's start-up files.
        last = decode_snapshot(line);
        has_answered = true;
        has_said_away = false;
        patience = Deadline(patience_seconds);
        report(last);
      }
    };
    run_into(output, ssh_to_watch(host, name, last), {},
             Deadline(std::numeric_limits<double>::infinity()), take_lines);
    if (last.stage != CampaignStage::running) return;
    const std::string complaint = output_tail(output.err);
    if (output.exit_status == program_not_found)
      throw InputError(fmt::format("mitsuite is not on the PATH of {}", host));
    const bool is_refused = output.exit_status == static_cast<int>(Exit::wrong_usage);
    if (is_refused || (!has_answered && is_lasting_refusal(output.err)))
      throw InputError(fmt::format("{}: {}", host, complaint));
    if (patience.passed()) {
      throw Failure(
          fmt::format("{} has been away for {}. Look at its console: a restart from there brings "
                      "back its usual "
                      "boot, and the campaign goes on or ends by itself. ssh said: {}",
                      host, describe_seconds(patience_seconds), complaint));
    }
    if (!std::exchange(has_said_away, true)) notify(fmt::format("Waiting for {}.", host));
    constexpr double seconds_between_tries = 3;
    sleep_unless_interrupted(seconds_between_tries);
  }
}

}  // namespace mitsuite
