#include "visit/local_workspace.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "host/identity.h"
#include "host/programs.h"
#include "model/text.h"

namespace mitsuite {
namespace {

std::string log_tail(const std::string& text) {
  constexpr std::size_t most = std::size_t{1} << 20U;
  return text.size() <= most ? text
                             : "[only the last MiB is kept]\n" + text.substr(text.size() - most);
}

class LocalServer : public Server {
 public:
  LocalServer(const Command& command, const Launch& launch, fs::path log, const Deadline& deadline)
      : name_(fs::path(command.argv.at(0)).filename()),
        log_(std::move(log)),
        log_file_(open_file(log_, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_NOFOLLOW, 0600)),
        deadline_(deadline) {
    give_to(log_, launch.account);  // Some servers open /dev/stderr anew.
    process_ = std::make_unique<Process>(command, launch, log_file_.get(), log_file_.get());
  }

  void wait_until(const std::string& what, const std::function<bool()>& ready) override {
    // A tenth of the time waited so far: a quick server is not held up, and a slow one is not
    // pestered.
    const Stopwatch waited;
    for (require_alive(); !ready(); require_alive()) {
      if (deadline_.passed()) {
        throw Timeout(fmt::format("{} did not {} within the deadline of {}: {}", name_, what,
                                  describe_seconds(deadline_.allowed()),
                                  output_tail(read_if_present(log_))));
      }
      wait_for_activity({}, std::min(waited.seconds() / 10, deadline_.left()));
    }
    require_alive();
  }

  void require_alive() override {
    throw_if_interrupted();
    if (process_->ended()) {
      Output ending = process_->ending();
      ending.out = read_if_present(log_);
      throw Failure(describe_ending("the server " + name_, ending));
    }
    if (process_->was_frozen())
      throw Failure(fmt::format("the server {} was frozen by a signal", name_));
  }

 private:
  std::string name_;
  fs::path log_;
  Descriptor log_file_;
  const Deadline& deadline_;
  std::unique_ptr<Process> process_;
};

}  // namespace

LocalWorkspace::LocalWorkspace(Setting setting, const std::string& data)
    : setting_(std::move(setting)) {
  const fs::path work = LocalWorkspace::folder();
  remove_tree(work);
  if (data.empty()) {
    fs::create_directory(work);
    fs::permissions(work, fs::perms::owner_all);
    give_to(work, setting_.account);
  } else {
    copy_tree(setting_.scratch / data, work, setting_.account);
    sync_filesystem(work);  // Or the first trial would compete with the copy's write-back.
  }
}

LocalWorkspace::~LocalWorkspace() {
  end_strays();
  remove_tree(LocalWorkspace::folder());
  if (!sockets_.empty()) remove_tree(sockets_);
}

void LocalWorkspace::keep_as(const std::string& data) const {
  end_strays();
  const fs::path kept = setting_.scratch / data;
  fs::create_directories(kept.parent_path());
  fs::permissions(kept.parent_path(), fs::perms::owner_all);
  fs::rename(folder(), kept);
}

fs::path LocalWorkspace::socket_folder() const {
  if (sockets_.empty()) {
    sockets_ = setting_.ledger->make_folder("/tmp");
    give_to(sockets_, setting_.account);
  }
  return sockets_;
}

fs::path LocalWorkspace::make_room_for(const std::string& name) const {
  fs::path path = folder();
  for (const auto& part : fs::path(name).parent_path()) {
    path /= part;
    if (fs::is_symlink(path)) throw Failure(path.string() + " is a link");
    if (fs::create_directory(path)) give_to(path, setting_.account);
  }
  path /= fs::path(name).filename();
  remove_tree(path);
  return path;
}

void LocalWorkspace::write(const std::string& name, const std::string& content) {
  const fs::path path = make_room_for(name);
  write_all(open_file(path, O_WRONLY | O_CREAT | O_EXCL, 0700), content, path);
  give_to(path, setting_.account);
}

void LocalWorkspace::copy_in(const fs::path& source, const std::string& name) {
  const fs::path real = fs::canonical(source);
  if ((folder() / "").string().starts_with((real / "").string())) {
    throw Failure(fmt::format(
        "the scratch folder lies within {}, which is to be copied; use --scratch", real.string()));
  }
  copy_tree(real, make_room_for(name), setting_.account);
}

void LocalWorkspace::complete(Command& command) const {
  if (command.folder.empty()) command.folder = folder();
  if (!command.input.empty()) command.input = folder() / command.input;
  command.environment.try_emplace("HOME", folder());
  command.environment.try_emplace("TMPDIR", folder());
  command.environment["MITSUITE_SCRATCH"] = folder();  // Also how a later start knows our orphans.
}

Output LocalWorkspace::try_run(Command command) {
  complete(command);
  // A daemon would die of SIGPIPE once our pipes close, so it gets a file.
  const fs::path daemon_log =
      command.leaves_daemons ? make_room_for(".output-" + random_hex(4)) : fs::path();
  if (command.leaves_daemons)
    command.argv.insert(command.argv.begin(), {"sh", "-c", R"(exec "$@" >>"$0" 2>&1)", daemon_log});
  Output output;
  const auto keep_log = [&] {
    if (command.leaves_daemons) output.out = read_if_present(daemon_log);
    log_ += Output{log_tail(output.out), log_tail(output.err)}.text();
  };
  try {
    run_into(output, command,
             {.account = setting_.account,
              .ledger = setting_.ledger,
              .keep_group = command.leaves_daemons},
             deadline_);
  } catch (const Failure&) {
    keep_log();
    throw;
  }
  keep_log();
  return output;
}

Output LocalWorkspace::run(Command command) {
  const fs::path program = command.argv.at(0);
  Output output = try_run(std::move(command));
  if (output.succeeded()) return output;
  std::string reason = describe_ending(program.filename(), output);
  const auto closed = closed_folder(find_program(program).value_or("/"), setting_.account);
  if (closed && output.exit_status >= 126)
    reason += fmt::format(" (it runs as 'nobody', who cannot enter {})", closed->string());
  throw Failure(reason);
}

std::unique_ptr<Server> LocalWorkspace::serve(Command command, int stop_signal) {
  complete(command);
  const Launch launch{setting_.account, setting_.ledger, stop_signal, 10 * setting_.slowness};
  return std::make_unique<LocalServer>(
      command, launch, setting_.scratch / fmt::format("server-{}.log", ++servers_), deadline_);
}

double LocalWorkspace::patience_seconds() const {
  return std::min(10 * setting_.slowness, std::max(2.0, deadline_.allowed()));
}

}  // namespace mitsuite
