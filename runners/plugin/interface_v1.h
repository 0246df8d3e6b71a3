#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

// Version 1 of the plugin interface. Plugins include <mitsuite/plugin.h>, which offers these types
// as mitsuite::Job, mitsuite::Runner and so on.
//
// Built plugins depend on the layout of every type here, so nothing may be added, removed or
// moved. Anything new needs a version 2 beside this one.
namespace mitsuite::plugin_v1 {

using TextMap = std::map<std::string, std::string>;

// Differs between standard libraries whose objects cannot be passed to each other.
inline constexpr int plugin_library_signature = 1000 * sizeof(std::string) + sizeof(TextMap);

// Which way is better. Tests with no direction are shown but never compared.
enum class Direction { none, higher, lower };

// One number that a trial gave.
struct Reading {
  std::string name;  // Empty for a job's main reading; else it is appended to the job's name.
  double value = 0;
  std::string unit;
  Direction direction = Direction::higher;
  bool primary = true;  // Only primary tests enter a summary.
};

// What a Phoronix profile says beyond its options. Maps are keyed by the names of its XML elements.
struct PhoronixScripts {
  std::string executable;
  std::string chosen_arguments;  // The options' share of Job::arguments.
  std::vector<TextMap> result_rules;
  std::vector<TextMap> downloads;
  std::vector<std::string> programs;  // Those that it depends on.
  bool timed = false;                 // Its wall time is a result.
  bool needs_root = false;
  double megabytes = 0;
};

// A profile with every option fixed.
struct Job {
  std::string profile;
  std::string version;
  std::string title;
  std::string name;
  std::string runner;  // The plugin's path.
  std::string folder;  // The profile's folder.
  TextMap options;
  std::string arguments;  // Every option in one line. Jobs that differ here are never pooled.
  std::string unit;       // Of the main reading.
  Direction direction = Direction::none;
  double expected_seconds = 0;  // One trial on ordinary hardware; 0 if unknown.
  TextMap environment;
  PhoronixScripts scripts;

  const std::string& option(const std::string& id) const { return options.at(id); }
  std::int64_t number(const std::string& id) const { return std::stoll(option(id)); }
};

// A program to start. It gets argv, never a shell, and of mitsuite's environment only PATH.
struct Command {
  std::vector<std::string> argv;
  TextMap environment;           // Added to PATH and LC_ALL=C.
  std::filesystem::path folder;  // Where it runs; by default, in the workspace's folder.
  std::filesystem::path input;   // A file for standard input; else /dev/null.
  bool leaves_daemons = false;   // What it starts in the background may run until the job ends.
};

// What a program left when it ended.
struct Output {
  std::string out;
  std::string err;
  int exit_status = 0;
  int signal = 0;  // The one that ended it, if any.
  double seconds = 0;

  bool succeeded() const { return exit_status == 0 && signal == 0; }
  std::string text() const { return out + (out.empty() || out.ends_with('\n') ? "" : "\n") + err; }
};

// A server that runs until this object is destroyed.
class Server {
 public:
  virtual ~Server() = default;
  // Asks `ready` until it says yes. Throws if the server ends or the deadline passes first.
  virtual void wait_until(const std::string& what, const std::function<bool()>& ready) = 0;
  // Throws if the server has ended, or has ever been frozen.
  virtual void require_alive() = 0;
};

// A job's private folder, and the way to run programs in it: unprivileged, under a deadline, and
// logged.
class Workspace {
 public:
  virtual ~Workspace() = default;

  // The same path when preparing and in every visit.
  virtual std::filesystem::path folder() const = 0;
  // A private folder whose path is short enough for sockets.
  virtual std::filesystem::path socket_folder() const = 0;
  virtual int free_port() = 0;
  // A file within folder(); folders on the way are made.
  virtual void write(const std::string& name, const std::string& content) = 0;

  // Copies a file or a folder from outside, which the workload itself might not be allowed to read.
  virtual void copy_in(const std::filesystem::path& source, const std::string& name) = 0;

  // Throws unless the program exits with status 0.
  virtual Output run(Command command) = 0;
  // Leaves the exit status to the caller.
  virtual Output try_run(Command command) = 0;
  virtual std::unique_ptr<Server> serve(Command command, int stop_signal) = 0;

  // How long to wait for one answer from a server.
  virtual double patience_seconds() const = 0;
};

// A started job. Its destructor stops everything.
class Workload {
 public:
  virtual ~Workload() = default;
  // The main reading has an empty name.
  virtual std::vector<Reading> trial() = 0;
  // Called once after the last trial, for tidying that has to run programs.
  virtual void finish() {}
};

// A program or a file that must be installed.
struct Tool {
  // Any one of them will do. One with a slash is a pattern for any file.
  std::vector<std::string> programs;
  std::string package;       // Debian's.
  std::string version_flag;  // Empty if it cannot tell its version.
  std::string how_to_get;    // For a tool that Debian lacks.
};

struct Needs {
  std::vector<Tool> tools;
  std::uint64_t disk_bytes = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t open_files = 0;
  // Jobs that name the same data share one prepare(); empty if there is nothing to prepare.
  std::string data;
  bool as_caller = false;     // Runs as the user who asked, even if that is root.
  bool changes_data = false;  // Each trial then starts from a new copy.
};

// A campaign asks a Runner what it needs and has it prepare its data once. Each visit then copies
// that data, calls start, and asks the Workload for trials. The job and the workspace outlive the
// Workload.
class Runner {
 public:
  virtual ~Runner() = default;
  virtual Needs needs(const Job& job) const = 0;
  virtual void prepare(const Job& /*job*/, Workspace& /*workspace*/) const {}
  virtual std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const = 0;
};

}  // namespace mitsuite::plugin_v1
