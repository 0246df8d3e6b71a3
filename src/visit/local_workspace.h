#pragma once

#include <vector>

#include "host/process.h"
#include "host/sockets.h"
#include "runners/runner.h"
#include "visit/load_meter.h"
#include "visit/time_limits.h"

namespace mitsuite {

// Tells a user's own workload which side it runs on.
inline constexpr const char* configuration_variable = "MITSUITE_CONFIGURATION";

// A job's folder, work/, and the programs that run in it. A process has one at a time: the
// destructor ends every child that is left, and removes the folder.
class LocalWorkspace : public Workspace {
 public:
  struct Settings {
    fs::path parent;        // Holds work/. A second workspace in the same parent is refused.
    fs::path visit_folder;  // Holds the servers' logs, and marks the processes as this visit's.
    fs::path copy_of;       // What work/ starts as; empty for nothing.
    Account account;
    Ledger* ledger = nullptr;
    TimeLimits limits;
    TextMap secrets;      // Masked in the log.
    TextMap environment;  // For every program.
    Placement placement;
  };

  explicit LocalWorkspace(Settings settings);
  LocalWorkspace(const LocalWorkspace&) = delete;
  LocalWorkspace& operator=(const LocalWorkspace&) = delete;
  ~LocalWorkspace() override;

  // Sets the deadline for all that follows.
  void allow(double seconds) { deadline_ = Deadline(seconds); }
  // Likewise, but each program that is started has this long.
  void allow_each_program(double seconds);
  // What programs have printed since the last call.
  std::string take_log() { return std::exchange(log_, {}); }
  // The first program since the last call that someone else stopped for a while; empty if none.
  std::string take_frozen_program() { return std::exchange(frozen_program_, {}); }
  // Those that are alive.
  std::vector<ServerProcesses> servers() const;
  // Of the last run_load() since the last call.
  std::optional<LoadUse> take_load_use() { return std::exchange(load_use_, {}); }
  // Moves the folder there.
  void keep_as(const fs::path& destination) const;

  fs::path folder() const override { return settings_.parent / "work"; }
  fs::path socket_folder() const override;
  int free_port() override { return ports_.emplace_back().number(); }
  void write(const std::string& name, const std::string& content) override;
  fs::path make_folder(const std::string& name) override;
  void copy_in(const fs::path& source, const std::string& name) override;
  Output run(Command command) override;
  Output try_run(Command command) override;
  std::unique_ptr<Server> serve(Command command, int stop_signal) override;
  std::vector<Output> run_load(std::vector<Command> generators) override;
  void add_server(ServerProcesses server) override { servers_.push_back(std::move(server)); }
  double patience_seconds() const override;
  double allowed_seconds() const override { return deadline_.allowed(); }

 private:
  std::vector<Output> run_together(std::vector<Command> commands);
  void prepare_to_launch(Command& command);
  fs::path make_room_for(const std::string& name) const;
  void add_to_log(const Output& output);
  void note_ending(const std::string& name, const Output& output);

  Settings settings_;
  Descriptor lock_;
  Deadline deadline_{0};
  bool deadline_is_for_each_program_ = false;
  std::string log_;
  std::string frozen_program_;
  std::string last_error_;  // How the last program ended, if it failed.
  std::vector<ReservedPort> ports_;
  mutable fs::path sockets_;
  std::vector<ServerProcesses> servers_;
  std::optional<LoadUse> load_use_;
};

}  // namespace mitsuite
