#include "visit/local_workspace.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <algorithm>

#include "host/identity.h"
#include "host/machine.h"
#include "host/programs.h"
#include "host/secrets.h"
#include "text/text.h"
#include "visit/local_server.h"

namespace mitsuite {
namespace {

std::string last_mebibyte(const std::string& text) {
  constexpr std::size_t most = std::size_t{1} << 20U;
  if (text.size() <= most) return text;
  return "[only the last MiB is kept]\n" + text.substr(text.size() - most);
}

}  // namespace

LocalWorkspace::LocalWorkspace(Settings settings)
    : settings_(std::move(settings)), lock_(open_file(settings_.parent, O_RDONLY | O_DIRECTORY)) {
  if (::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw Failure("its data cannot be copied to another path, and the other side is using it");
  }
  const fs::path work = LocalWorkspace::folder();
  remove_tree(work);
  if (settings_.copy_of.empty()) {
    fs::create_directory(work);
    fs::permissions(work, fs::perms::owner_all);
    give_to(work, settings_.account);
  } else {
    copy_tree(settings_.copy_of, work, settings_.account);
    sync_filesystem(work);  // Or the first trial would compete with the copy's write-back.
  }
}

LocalWorkspace::~LocalWorkspace() {
  end_strays();
  remove_tree(LocalWorkspace::folder());
  if (!sockets_.empty()) remove_tree(sockets_);
}

void LocalWorkspace::allow_each_program(double seconds) {
  allow(seconds);
  deadline_is_for_each_program_ = true;
}

void LocalWorkspace::keep_as(const fs::path& destination) const {
  end_strays();
  fs::create_directories(destination.parent_path());
  fs::permissions(destination.parent_path(), fs::perms::owner_all);
  fs::rename(folder(), destination);
}

fs::path LocalWorkspace::socket_folder() const {
  if (sockets_.empty()) {
    sockets_ = settings_.ledger->make_folder("/tmp");
    give_to(sockets_, settings_.account);
  }
  return sockets_;
}

fs::path LocalWorkspace::make_room_for(const std::string& name) const {
  fs::path path = folder();
  for (const auto& part : fs::path(name).parent_path()) {
    path /= part;
    if (fs::is_symlink(path)) throw Failure(path.string() + " is a link");
    const bool is_new = fs::create_directory(path);
    if (is_new) give_to(path, settings_.account);
  }
  path /= fs::path(name).filename();
  remove_tree(path);
  return path;
}

void LocalWorkspace::write(const std::string& name, const std::string& content) {
  const fs::path path = make_room_for(name);
  write_all(open_file(path, O_WRONLY | O_CREAT | O_EXCL, 0700), content, path);
  give_to(path, settings_.account);
}

fs::path LocalWorkspace::make_folder(const std::string& name) {
  fs::path path = folder() / name;
  if (fs::create_directory(path)) {
    fs::permissions(path, fs::perms::owner_all);
    give_to(path, settings_.account);
  }
  return path;
}

void LocalWorkspace::copy_in(const fs::path& source, const std::string& name) {
  const fs::path real = fs::canonical(source);
  if ((folder() / "").string().starts_with((real / "").string())) {
    throw Failure(fmt::format(
        "the scratch folder lies within {}, which is to be copied; use --scratch", real.string()));
  }
  copy_tree(real, make_room_for(name), settings_.account);
}

void LocalWorkspace::prepare_to_launch(Command& command) {
  const Placement& placement = settings_.placement;
  if (command.cpus.empty())
    command.cpus = command.leaves_daemons ? placement.server_cpus : placement.load_cpus;
  if (placement.is_on_one_core()) {
    // The first is there on every side, and is a fast one where the cores are of two kinds.
    command.cpus = {usable_cpus().front()};
    command.is_batch = true;
  }
  if (command.folder.empty()) command.folder = folder();
  if (!command.input.empty()) command.input = folder() / command.input;
  command.environment.try_emplace("HOME", folder());
  command.environment.try_emplace("TMPDIR", folder());
  for (const auto& [name, value] : settings_.environment) command.environment[name] = value;
  command.environment["MITSUITE_SCRATCH"] = folder();
  command.environment[owner_variable] = settings_.visit_folder;
  if (deadline_is_for_each_program_) allow(deadline_.allowed());
}

void LocalWorkspace::add_to_log(const Output& output) {
  const Output kept{.out = last_mebibyte(mask_secrets(output.out, settings_.secrets)),
                    .err = last_mebibyte(mask_secrets(output.err, settings_.secrets))};
  log_ += kept.text();
}

Output LocalWorkspace::try_run(Command command) {
  prepare_to_launch(command);
  const std::string name = command.shown_name();
  const std::string executable = command.argv.at(0);
  // A daemon would die of SIGPIPE once our pipes close, so it gets a file.
  fs::path daemon_log;
  if (command.leaves_daemons) {
    daemon_log = make_room_for(".output-" + random_hex(4));
    command.argv.insert(command.argv.begin(), {"sh", "-c", R"(exec "$@" >>"$0" 2>&1)", daemon_log});
  }
  const Launch launch{.account = settings_.account,
                      .ledger = settings_.ledger,
                      .keep_group = command.leaves_daemons};
  Output output;
  const auto collect_output = [&] {
    if (command.leaves_daemons) output.out = read_if_present(daemon_log);
    add_to_log(output);
  };
  try {
    run_into(output, command, launch, deadline_);
  } catch (const Failure&) {
    collect_output();
    throw;
  }
  collect_output();
  constexpr int cannot_execute = 126;
  const auto program =
      output.exit_status >= cannot_execute ? find_program(executable) : std::nullopt;
  if (const auto closed = closed_folder(program.value_or("/"), settings_.account))
    output.err += fmt::format(" (it runs as 'nobody', who cannot enter {})", closed->string());
  note_ending(name, output);
  return output;
}

void LocalWorkspace::note_ending(const std::string& name, const Output& output) {
  if (output.was_frozen && frozen_program_.empty()) frozen_program_ = name;
  last_error_.clear();
  if (output.succeeded()) return;
  const Output masked{.out = mask_secrets(output.text(), settings_.secrets),
                      .exit_status = output.exit_status,
                      .signal = output.signal};
  last_error_ = describe_ending(name, masked);
}

// They print into files, so that none has to wait until we read its pipe.
std::vector<Output> LocalWorkspace::run_together(std::vector<Command> commands) {
  const auto log_of = [&](std::size_t i) {
    return settings_.visit_folder / fmt::format("together-{}.log", i);
  };
  const Launch launch{.account = settings_.account, .ledger = settings_.ledger};
  const Stopwatch watch;
  std::vector<std::unique_ptr<Process>> processes;
  for (std::size_t i = 0; i < commands.size(); ++i) {
    prepare_to_launch(commands[i]);
    const Descriptor log = open_file(log_of(i), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW, 0600);
    processes.push_back(std::make_unique<Process>(commands[i], launch, log.get(), log.get()));
  }
  while (!std::ranges::all_of(processes, &Process::ended)) {
    throw_if_interrupted();
    if (deadline_.passed()) {
      throw Timeout(fmt::format("{} did not finish within the deadline of {}",
                                commands.front().shown_name(),
                                describe_seconds(deadline_.allowed())));
    }
    wait_for_activity({}, deadline_.left());
  }
  const double seconds = watch.seconds();
  std::vector<Output> outputs;
  for (std::size_t i = 0; i < commands.size(); ++i) {
    Output& output = outputs.emplace_back(processes[i]->ending());
    output.out = read_if_present(log_of(i)) + "\n";
    output.seconds = seconds;
    add_to_log(output);
    note_ending(commands[i].shown_name(), output);
  }
  return outputs;
}

std::vector<Output> LocalWorkspace::run_load(std::vector<Command> generators) {
  const LoadMeter meter(servers());
  std::vector<Output> outputs = generators.size() == 1 ? std::vector{try_run(generators.front())}
                                                       : run_together(std::move(generators));
  load_use_ = meter.read();
  return outputs;
}

std::vector<ServerProcesses> LocalWorkspace::servers() const {
  std::vector<ServerProcesses> alive = servers_;
  std::erase_if(alive, [](const ServerProcesses& server) { return !find_process(server.pid); });
  return alive;
}

Output LocalWorkspace::run(Command command) {
  Output output = try_run(std::move(command));
  if (!output.succeeded()) throw Failure(last_error_);
  return output;
}

std::unique_ptr<Server> LocalWorkspace::serve(Command command, int stop_signal) {
  if (command.cpus.empty()) command.cpus = settings_.placement.server_cpus;
  prepare_to_launch(command);
  const Launch launch{.account = settings_.account,
                      .ledger = settings_.ledger,
                      .stop_signal = stop_signal,
                      .stop_seconds = 10 * settings_.limits.slowness};
  const std::string log = fmt::format("server-{}.log", servers_.size() + 1);
  auto server = std::make_unique<LocalServer>(
      command, launch,
      LocalServer::Context{.log = settings_.visit_folder / log,
                           .readiness_seconds = settings_.limits.readiness,
                           .deadline = deadline_,
                           .last_error = last_error_,
                           .secrets = settings_.secrets});
  add_server({.name = command.shown_name(), .pid = server->pid()});
  return server;
}

double LocalWorkspace::patience_seconds() const {
  return std::clamp(deadline_.allowed(), 2.0, 10 * settings_.limits.slowness);
}

}  // namespace mitsuite
