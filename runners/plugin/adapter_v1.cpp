#include "runners/plugin/adapter_v1.h"

#include <concepts>

#include "model/errors.h"

namespace mitsuite {
namespace {

// Exceptions are not translated. A plugin has its own definitions under the same names (plugin.h),
// so ours must keep their names, bases and layout. New kinds of error can derive from them.
template <typename Error, typename Base>
constexpr bool adds_nothing_to = std::derived_from<Error, Base> && sizeof(Error) == sizeof(Base);
static_assert(adds_nothing_to<InputError, std::runtime_error>);
static_assert(adds_nothing_to<Failure, std::runtime_error>);
static_assert(adds_nothing_to<Timeout, Failure>);
static_assert(adds_nothing_to<Interrupted, std::exception>);

plugin_v1::Direction to_plugin(Direction direction) {
  if (direction == Direction::higher) return plugin_v1::Direction::higher;
  if (direction == Direction::lower) return plugin_v1::Direction::lower;
  return plugin_v1::Direction::none;
}

plugin_v1::PhoronixScripts to_plugin(const PhoronixScripts& scripts) {
  return {.executable = scripts.executable,
          .chosen_arguments = scripts.chosen_arguments,
          .result_rules = scripts.result_rules,
          .downloads = scripts.downloads,
          .programs = scripts.programs,
          .timed = scripts.timed,
          .needs_root = scripts.needs_root,
          .megabytes = scripts.megabytes};
}

plugin_v1::Job to_plugin(const Job& job) {
  return {.profile = job.profile,
          .version = job.version,
          .title = job.title,
          .name = job.name,
          .runner = job.runner,
          .folder = job.folder,
          .options = job.options,
          .arguments = job.arguments,
          .unit = job.unit,
          .direction = to_plugin(job.direction),
          .expected_seconds = job.expected_seconds,
          .environment = job.environment,
          .scripts = to_plugin(job.scripts)};
}

plugin_v1::Output to_plugin(Output output) {
  return {.out = std::move(output.out),
          .err = std::move(output.err),
          .exit_status = output.exit_status,
          .signal = output.signal,
          .seconds = output.seconds};
}

Direction from_plugin(plugin_v1::Direction direction) {
  if (direction == plugin_v1::Direction::higher) return Direction::higher;
  if (direction == plugin_v1::Direction::lower) return Direction::lower;
  return Direction::none;
}

Reading from_plugin(const plugin_v1::Reading& reading) {
  return {.name = reading.name,
          .value = reading.value,
          .unit = reading.unit,
          .direction = from_plugin(reading.direction),
          .primary = reading.primary};
}

Command from_plugin(const plugin_v1::Command& command) {
  return {.argv = command.argv,
          .environment = command.environment,
          .folder = command.folder,
          .input = command.input,
          .leaves_daemons = command.leaves_daemons};
}

Tool from_plugin(const plugin_v1::Tool& tool) {
  return {.programs = tool.programs,
          .package = tool.package,
          .version_flag = tool.version_flag,
          .how_to_get = tool.how_to_get};
}

template <typename Item>
auto from_plugin(const std::vector<Item>& items) {
  std::vector<decltype(from_plugin(items.front()))> translated;
  translated.reserve(items.size());
  for (const auto& item : items) translated.push_back(from_plugin(item));
  return translated;
}

Needs from_plugin(const plugin_v1::Needs& needs) {
  return {.tools = from_plugin(needs.tools),
          .disk_bytes = needs.disk_bytes,
          .memory_bytes = needs.memory_bytes,
          .open_files = needs.open_files,
          .data = needs.data,
          .as_caller = needs.as_caller,
          .changes_data = needs.changes_data};
}

// Our handlers know only std::exception. Anything else would end the program with no tidying.
template <typename Call>
auto call_plugin(const Call& call) {
  try {
    return call();
  } catch (const std::exception&) {
    throw;
  } catch (...) {
    throw Failure("the plugin threw something that is not a std::exception");
  }
}

class ServerForPlugin : public plugin_v1::Server {
 public:
  explicit ServerForPlugin(std::unique_ptr<mitsuite::Server> server) : server_(std::move(server)) {}

  void wait_until(const std::string& what, const std::function<bool()>& ready) override {
    server_->wait_until(what, ready);
  }
  void require_alive() override { server_->require_alive(); }

 private:
  std::unique_ptr<mitsuite::Server> server_;
};

class WorkspaceForPlugin : public plugin_v1::Workspace {
 public:
  explicit WorkspaceForPlugin(mitsuite::Workspace& workspace) : workspace_(workspace) {}

  std::filesystem::path folder() const override { return workspace_.folder(); }
  std::filesystem::path socket_folder() const override { return workspace_.socket_folder(); }
  int free_port() override { return workspace_.free_port(); }
  void write(const std::string& name, const std::string& content) override {
    workspace_.write(name, content);
  }
  void copy_in(const std::filesystem::path& source, const std::string& name) override {
    workspace_.copy_in(source, name);
  }
  plugin_v1::Output run(plugin_v1::Command command) override {
    return to_plugin(workspace_.run(from_plugin(command)));
  }
  plugin_v1::Output try_run(plugin_v1::Command command) override {
    return to_plugin(workspace_.try_run(from_plugin(command)));
  }
  std::unique_ptr<plugin_v1::Server> serve(plugin_v1::Command command, int stop_signal) override {
    return std::make_unique<ServerForPlugin>(workspace_.serve(from_plugin(command), stop_signal));
  }
  double patience_seconds() const override { return workspace_.patience_seconds(); }

 private:
  mitsuite::Workspace& workspace_;
};

class PluginWorkload : public Workload {
 public:
  PluginWorkload(const plugin_v1::Runner& plugin, const Job& job, Workspace& workspace)
      : job_(to_plugin(job)),
        workspace_(workspace),
        workload_(call_plugin([&] { return plugin.start(job_, workspace_); })) {
    if (!workload_) throw Failure("the plugin's start() returned no workload");
  }

  std::vector<Reading> trial() override {
    return from_plugin(call_plugin([&] { return workload_->trial(); }));
  }
  void finish() override {
    call_plugin([&] { workload_->finish(); });
  }

 private:
  plugin_v1::Job job_;
  WorkspaceForPlugin workspace_;
  std::unique_ptr<plugin_v1::Workload> workload_;  // Last, since it may refer to the other two.
};

class PluginRunner : public Runner {
 public:
  explicit PluginRunner(const plugin_v1::Runner& plugin) : plugin_(plugin) {}

  Needs needs(const Job& job) const override {
    return from_plugin(call_plugin([&] { return plugin_.needs(to_plugin(job)); }));
  }
  void prepare(const Job& job, Workspace& workspace) const override {
    WorkspaceForPlugin adapted(workspace);
    call_plugin([&] { plugin_.prepare(to_plugin(job), adapted); });
  }
  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    return std::make_unique<PluginWorkload>(plugin_, job, workspace);
  }

 private:
  const plugin_v1::Runner& plugin_;
};

}  // namespace

std::unique_ptr<Runner> adapt_plugin(const plugin_v1::Runner& plugin) {
  return std::make_unique<PluginRunner>(plugin);
}

}  // namespace mitsuite
