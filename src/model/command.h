#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/job.h"

namespace mitsuite {

// A program to start. It gets argv, never a shell, and of our environment only PATH.
struct Command {
  std::vector<std::string> argv;
  TextMap environment;           // Added to PATH and LC_ALL=C.
  std::filesystem::path folder;  // Where it runs.
  std::filesystem::path input;   // A file for standard input; else /dev/null.
  bool leaves_daemons = false;   // What it starts in the background may run until the job ends.
  std::string name;              // For messages; if empty, that of the program.
  CpuList cpus;                  // Where it may run; if empty, wherever we may.
  bool is_batch = false;  // Under SCHED_BATCH, so that waking it up interrupts no other program.

  std::string shown_name() const {
    return name.empty() ? std::filesystem::path(argv.at(0)).filename().string() : name;
  }
};

// What a program left when it ended.
struct Output {
  std::string out;
  std::string err;
  int exit_status = 0;
  int signal = 0;           // The one that ended it, if any.
  double seconds = 0;       // Without the pauses of turns.
  double wall_seconds = 0;  // With them.
  bool was_frozen = false;  // Someone else stopped it for a while, by a signal.

  bool succeeded() const { return exit_status == 0 && signal == 0; }
  std::string text() const { return out + (out.empty() || out.ends_with('\n') ? "" : "\n") + err; }
};

// The processes of one server: a control group, or else a process with its descendants.
struct ServerProcesses {
  std::string name;  // For messages.
  int pid = 0;
  std::filesystem::path cgroup;  // A folder of cgroup v2; empty if it has none of its own.
  bool is_existing = false;      // The user named it, and mitsuite did not start it.
};

}  // namespace mitsuite
