#pragma once

#include <vector>

#include "host/process.h"
#include "host/sockets.h"
#include "runners/runner.h"

namespace mitsuite {

// The folder work/ within a scratch folder. Only one exists at a time. Its destructor ends whatever
// still runs, and removes the folder.
class LocalWorkspace : public Workspace {
 public:
  struct Setting {
    fs::path scratch;
    Account account;
    Ledger* ledger = nullptr;
    double slowness = 1;  // Stretches every wait, under emulation.
  };

  // Starts as a copy of `data` within the scratch folder, or empty.
  LocalWorkspace(Setting setting, const std::string& data);
  LocalWorkspace(const LocalWorkspace&) = delete;
  LocalWorkspace& operator=(const LocalWorkspace&) = delete;
  ~LocalWorkspace() override;

  // Sets the deadline for all that follows.
  void allow(double seconds) { deadline_ = Deadline(seconds); }
  // What programs have printed since the last call.
  std::string take_log() { return std::exchange(log_, {}); }
  // Moves the folder to `data` within the scratch folder.
  void keep_as(const std::string& data) const;

  fs::path folder() const override { return setting_.scratch / "work"; }
  fs::path socket_folder() const override;
  int free_port() override { return ports_.emplace_back().number(); }
  void write(const std::string& name, const std::string& content) override;
  void copy_in(const fs::path& source, const std::string& name) override;
  Output run(Command command) override;
  Output try_run(Command command) override;
  std::unique_ptr<Server> serve(Command command, int stop_signal) override;
  double patience_seconds() const override;

 private:
  void complete(Command& command) const;
  fs::path make_room_for(const std::string& name) const;

  Setting setting_;
  Deadline deadline_{0};
  std::string log_;
  std::vector<ReservedPort> ports_;
  mutable fs::path sockets_;
  int servers_ = 0;
};

}  // namespace mitsuite
