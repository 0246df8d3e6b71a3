#pragma once

#include "host/process.h"
#include "runners/runner.h"

namespace mitsuite {

// A server that a LocalWorkspace started, with its output in a file.
class LocalServer : public Server {
 public:
  // What it needs of its workspace, which outlives it.
  struct Context {
    fs::path log;
    double readiness_seconds = 0;  // The limit of the first wait.
    const Deadline& deadline;
    const std::string& last_error;  // Of the program that ran last, such as a client that asks.
    const TextMap& secrets;         // Masked in what is quoted of its output.
  };

  LocalServer(const Command& command, const Launch& launch, Context context);

  pid_t pid() const { return process_->pid(); }
  void wait_until(const std::string& what, const std::function<bool()>& ready) override;
  void require_alive() override;

 private:
  std::string last_output() const;
  [[noreturn]] void give_up(const std::string& what, const Deadline& deadline) const;

  std::string name_;
  Context context_;
  Descriptor log_file_;
  bool has_been_ready_ = false;
  std::unique_ptr<Process> process_;
};

}  // namespace mitsuite
