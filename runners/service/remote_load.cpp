#include "runners/service/remote_load.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <condition_variable>
#include <cstring>
#include <mutex>
#include <thread>

#include "host/files.h"
#include "host/programs.h"
#include "host/waiting.h"
#include "runners/service/shell.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr const char* times_mark = "mitsuite: the load's times:";

// The shell reads all within the braces before it runs any of it. What follows on its input is the
// heartbeat, and a watchdog kills the load once that stops: sshd itself would leave it running.
constexpr const char* remote_script = R"sh({{
export LC_ALL=C {variables}
exec 3<&0
setsid sh -c {line} </dev/null 3<&- &
load=$!
end_load() {{ kill -KILL -$load; pkill -KILL -s $load; }}
(while [ "$(timeout 6 dd bs=64 count=1 <&3 | wc -c)" -gt 0 ]; do :; done; end_load) >/dev/null 2>&1 &
watchdog=$!
wait $load
status=$?
{{ echo {mark}; times; }} >&2
{{ kill $watchdog; end_load; }} 2>/dev/null
exit $status
}}
)sh";

// On ssh's input and not among its arguments, which every user of either machine can read.
std::string script_for(const Command& load) {
  std::vector<std::string> variables;
  for (const auto& [name, value] : load.environment) {
    if (name != "DATA") variables.push_back(shell_quote(name + "=" + value));
  }
  return fmt::format(fmt::runtime(remote_script), fmt::arg("variables", join(variables, " ")),
                     fmt::arg("line", shell_quote(load.argv.back())),
                     fmt::arg("mark", shell_quote(times_mark)));
}

// A named pipe that gives a script, and then a line feed each second.
class Heartbeat {
 public:
  Heartbeat(const fs::path& path, const std::string& script) {
    fs::remove(path);
    if (::mkfifo(path.c_str(), 0600) != 0) fail_with_errno("make " + path.string());
    pipe_ = open_file(path, O_RDWR | O_NONBLOCK | O_NOFOLLOW);
    // ssh runs as the owner of the folder.
    struct stat folder{};
    if (::stat(path.parent_path().c_str(), &folder) != 0 ||
        ::fchown(pipe_.get(), folder.st_uid, folder.st_gid) != 0) {
      fail_with_errno("hand over " + path.string());
    }
    write_all(pipe_, script, path);
    beating_ = std::jthread([this](const std::stop_token& stop) { beat(stop); });
  }

 private:
  void beat(const std::stop_token& stop) const {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    while (!stop.stop_requested() && ::write(pipe_.get(), "\n", 1) == 1)
      sleeper.wait_for(lock, stop, 1s, [] { return false; });
  }

  Descriptor pipe_;
  std::jthread beating_;
};

// `times` prints the shell's own times and then its children's, as "0m1.250s 0m0.310s".
double seconds_of_children(std::string_view times) {
  const auto rows = lines(times);
  double seconds = 0;
  for (const auto time : words(rows.size() < 2 ? "" : rows[1])) {
    const std::string rest = replace_all(std::string(after(time, "m").value_or("")), ",", ".");
    seconds +=
        60 * to_number(before(time, "m")).value_or(0) + to_number(before(rest, "s")).value_or(0);
  }
  return seconds;
}

}  // namespace

RemoteRun run_remote_load(const Job& job, const Command& load, Workspace& workspace) {
  const std::string& host = service_of(job).load_host;
  // A new shared connection would stay behind as a daemon, and count among the servers.
  Command ssh{.argv = {"ssh", "-T", "-oBatchMode=yes", "-oControlMaster=no", "-oConnectTimeout=15",
                       "-oServerAliveInterval=2", "-oServerAliveCountMax=3", host, "sh"},
              .folder = load.folder,
              .input = ".ssh-input",
              .name = load.name};
  if (const std::string agent = environment_value("SSH_AUTH_SOCK"); !agent.empty())
    ssh.environment["SSH_AUTH_SOCK"] = agent;
  const Heartbeat heartbeat(workspace.folder() / ssh.input, script_for(load));
  RemoteRun run{.output = workspace.run_load({ssh}).front()};
  std::string& errors = run.output.err;
  const auto mark = errors.rfind(times_mark);
  if (mark == std::string::npos) {
    // ssh's own complaint comes last.
    const std::string masked = with_secrets_masked(run.output, job).err;
    const auto said = lines(trim(masked));
    throw Failure(fmt::format("the connection to {} failed or was lost: {}", host,
                              said.empty() ? "ssh gave no reason" : said.back()));
  }
  run.cpu_seconds =
      seconds_of_children(trim(std::string_view(errors).substr(mark + std::strlen(times_mark))));
  errors.erase(mark);
  return run;
}

}  // namespace mitsuite
