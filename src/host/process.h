#pragma once

#include <csignal>
#include <functional>
#include <optional>
#include <string>

#include "host/account.h"
#include "host/ledger.h"
#include "host/waiting.h"
#include "model/command.h"

namespace mitsuite {

struct Launch {
  Account account;
  Ledger* ledger = nullptr;
  int stop_signal = SIGKILL;  // Tried first. The child also gets it if we are killed.
  double stop_seconds = 10;   // Then its whole group is killed.
  bool keep_group = false;    // Lets what it started in the background outlive it.
  int sweep_seconds = 5;      // If we are killed, how long the next start lets it take to end.
  // If not 0, the child gets this in place of stop_signal if we are killed. Only SIGCONT and
  // SIGKILL reach a child that we had paused.
  int orphan_signal = 0;
};

// Descriptors for a child's standard streams.
struct Streams {
  int in = -1;  // If negative, Command::input is opened.
  int out = -1;
  int err = -1;
};

// A child in a session of its own. The destructor stops it and its process group.
class Process {
 public:
  Process(const Command& command, const Launch& launch, const Streams& streams);
  Process(const Command& command, const Launch& launch, int out, int err)
      : Process(command, launch, {.out = out, .err = err}) {}
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t pid() const { return pid_; }
  bool ended();
  // False if it has not ended by the deadline.
  bool wait(const Deadline& deadline);
  // Whether it has been stopped by a signal at any time, other than with our own pauses.
  bool was_frozen();
  // Whether it has been stopped or continued since the last call, by anyone.
  bool take_freeze_report() const;
  // Only exit_status and signal are set.
  const Output& ending() const { return ending_; }

 private:
  Launch launch_;
  pid_t pid_ = 0;
  bool ended_ = false;
  bool frozen_ = false;
  std::int64_t pauses_seen_ = paused_microseconds();
  Output ending_;
};

inline constexpr std::size_t output_limit = std::size_t{64} << 20U;

// Runs a command to its end, filling `output` as it goes so that a Timeout still leaves what was
// printed. `on_output` may consume output.out and move the deadline.
void run_into(Output& output, const Command& command, const Launch& launch,
              const Deadline& deadline, const std::function<void()>& on_output = {});

// Runs a helper program as ourselves, and throws Failure unless it succeeds.
Output run_helper(const Command& command, std::chrono::duration<double> limit);

// "redis-server ended with status 1: ..."
std::string describe_ending(const std::string& program, const Output& output);

// Kills and collects every descendant, also those that left their group. Call it when no Process is
// alive.
void end_strays();

}  // namespace mitsuite
